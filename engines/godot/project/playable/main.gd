extends Node3D
## Player one is on the keys, and player two stands and takes it.

const KEYS: String = """W A S D move   Space jump   J punch   K shot   T cue a throw
V next preset   Arrows turn the camera
H look at the rival   N nod   C classic   L debug lines"""
const PRESETS: Array[String] = ["close3d", "duel", "broadcast"]
const REACH_M: float = 1.3
const TURN_RAD_S: float = 2.0

var preset: int = 0

@onready var one: Fighter = $One
@onready var two: Fighter = $Two
@onready var camera: FightCamera3D = $Camera
@onready var help: Label = $Help


func _ready() -> void:
	camera.sides_changed.connect(show_sides)
	show_sides("LEFT", "RIGHT")


func _physics_process(delta: float) -> void:
	var stick: Vector2 = Vector2(axis(KEY_A, KEY_D), axis(KEY_W, KEY_S))
	one.move(camera, stick, Input.is_physical_key_pressed(KEY_SPACE), two, delta)
	two.move(camera, Vector2.ZERO, false, one, delta)
	var turn: Vector2 = Vector2(axis(KEY_RIGHT, KEY_LEFT), axis(KEY_DOWN, KEY_UP))
	camera.turn_orbit(turn.x * TURN_RAD_S * delta, turn.y * TURN_RAD_S * delta)


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	match (event as InputEventKey).physical_keycode:
		KEY_J:
			punch()
		KEY_K:
			camera.play_shot("taunt")
		KEY_T:
			camera.cue("throw")
		KEY_V:
			preset = (preset + 1) % PRESETS.size()
			camera.use_preset(PRESETS[preset])
		KEY_C:
			camera.classic = not camera.classic
		KEY_L:
			camera.debug_lines = not camera.debug_lines
		KEY_N:
			one.look.nod()
		KEY_H:
			one.look.target = null if one.look.target else two
			two.look.target = null if two.look.target else one


func punch() -> void:
	if one.is_busy():
		return
	one.clips.play("punch", 0.05)
	if one.position.distance_to(two.position) < REACH_M:
		two.clips.play("hit", 0.05)
		camera.add_trauma(0.7)


func show_sides(first: String, second: String) -> void:
	help.text = "Player 1: %s   Player 2: %s\n%s" % [first, second, KEYS]


func axis(less: Key, more: Key) -> float:
	return float(Input.is_physical_key_pressed(more)) - float(Input.is_physical_key_pressed(less))
