class_name Fighter
extends CharacterBody3D
## One fighter's body and clips. Its head is turned by the modifier that it adds.

const WALK_M_S: float = 2.5
const JUMP_M_S: float = 9.0
const GRAVITY_M_S2: float = 20.0
## How near two fighters at one height may stand.
const NEAREST_M: float = 0.7

@export var player: int = 1

var look: HeadLookModifier3D = HeadLookModifier3D.new()

@onready var clips: AnimationPlayer = $Model/AnimationPlayer


func _ready() -> void:
	find_children("*", "Skeleton3D")[0].add_child(look)
	for clip: String in ["guard", "step"]:
		clips.get_animation(clip).loop_mode = Animation.LOOP_LINEAR


func move(camera: FightCamera3D, stick: Vector2, jumps: bool, rival: Fighter, delta: float) -> void:
	if is_on_floor():
		# W is up for a duel, and a sidestep for the side view. Space jumps in both.
		var command: Dictionary = camera.get_command(player, stick, -int(stick.y))
		var way: Vector3 = command.walk + command.sidestep
		velocity = way.normalized() * WALK_M_S + Vector3.UP * JUMP_M_S * float(jumps)
	velocity.y -= GRAVITY_M_S2 * delta
	move_and_slide()

	var apart: Vector3 = (position - rival.position).slide(Vector3.UP)
	if absf(position.y - rival.position.y) < 1.0:
		move_and_collide(apart.normalized() * clampf(NEAREST_M - apart.length(), 0.0, 0.05))
	rotation.y = rotate_toward(rotation.y, atan2(-apart.x, -apart.z), 12.0 * delta)

	if not is_busy():
		var clip: String = "guard" if velocity.is_zero_approx() else "step"
		clips.play(clip if is_on_floor() else "jump", 0.08)


func is_busy() -> bool:
	return clips.current_animation in ["punch", "hit"]
