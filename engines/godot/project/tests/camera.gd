extends Suite
## The camera node's methods, signals and timing.

const TICK: float = 1.0 / 60.0


class Manager:
	extends Node3D
	# The original add-on's names.
	# gdlint: disable=class-variable-name
	var CharPJ1: Node3D
	var CharPJ2: Node3D
	var current_sidePJ1: String = ""
	var current_sidePJ2: String = ""
	# gdlint: enable=class-variable-name


class Scripted:
	extends FightCamera3D

	func _physics_process(_delta: float) -> void:
		add_trauma(0.0)


func test_a_fighter_manager_is_told_the_sides_in_both_modes() -> void:
	for classic: bool in [false, true]:
		var manager: Manager = spawn(Manager.new())
		manager.CharPJ1 = marker(Vector3.LEFT)
		manager.CharPJ2 = marker(Vector3.ZERO)
		var camera: FightCamera3D = spawn(FightCamera3D.new())
		camera.fighter_manager = manager
		camera.classic = classic
		await frames()
		check_equal([manager.current_sidePJ1, manager.current_sidePJ2], ["LEFT", "RIGHT"])
		check_equal(camera.get_command(1, Vector2.RIGHT).numpad, 6)
		for frame: int in 41:
			manager.CharPJ1.position = Vector3(frame / 20.0 - 1.0, 2.0 * sin(PI * frame / 40.0), 0)
			await frames()
		check_equal([manager.current_sidePJ1, manager.current_sidePJ2], ["RIGHT", "LEFT"])
		var command: Dictionary = camera.get_command(1, Vector2(1, -1), 1)
		check_equal([command.forward, command.up, command.numpad], [-1, 1, 7])
		check(Vector3.RIGHT.is_equal_approx(command.walk), command)
		check(Vector3.FORWARD.is_equal_approx(command.sidestep), command)


func test_a_handler_may_call_back_and_a_script_may_have_its_own_process() -> void:
	var camera: FightCamera3D = Scripted.new()
	camera.player_1 = marker(Vector3.LEFT)
	camera.player_2 = marker(Vector3.RIGHT)
	spawn(camera)
	camera.sides_changed.connect(func(_p1: String, _p2: String) -> void: camera.play_shot("ko"))
	await frames()
	camera.force_side(1, "RIGHT")
	await frames(2)
	check_equal([camera.get_side(1), camera.get_current_shot()], ["RIGHT", "ko"])


func test_a_restored_state_goes_on_with_the_same_bits() -> void:
	var camera: FightCamera3D = manual()
	circle(camera, 0, 30)
	camera.add_trauma(0.9)
	camera.play_shot("throw", 2)
	var saved: PackedByteArray = camera.save_state()
	var shown: Transform3D = camera.global_transform
	var first: Array = circle(camera, 30, 90)
	for restored: FightCamera3D in [camera, manual()]:
		check(restored.restore_state(saved), "it was refused")
		check_equal(restored.global_transform, shown)
		check(circle(restored, 30, 90) == first, "it went another way")


func test_a_rollbacks_correction_is_eased_and_sends_no_signal() -> void:
	var camera: FightCamera3D = manual()
	camera.step(TICK)
	var saved: PackedByteArray = camera.save_state()
	for _tick: int in 8:
		camera.step(TICK)
	var shown: Vector3 = camera.global_position
	camera.camera_cut.connect(check.bind(false, "it cut"))
	camera.restore_state(saved)
	for _tick: int in 8:
		camera.player_2.position.x += 0.15
		camera.replay(TICK)
	camera.step(TICK)
	var eased: float = camera.global_position.distance_to(shown)
	camera.restore_state(camera.save_state())
	check(eased < 0.5 * camera.global_position.distance_to(shown), eased)


func test_the_first_frame_is_framed_before_any_tick() -> void:
	var camera: FightCamera3D = fight()
	camera.notification(NOTIFICATION_PROCESS)
	check(camera.is_position_in_frustum(camera.player_1.position), camera.position)


func test_a_hit_stop_holds_the_pan_and_not_the_shake_in_either_mode() -> void:
	for mode: int in 2:
		Engine.time_scale = 1.0
		var camera: FightCamera3D = fight()
		camera.update_mode = mode
		await frames(3)
		Engine.time_scale = 0.0
		await frames(2)
		var still: Transform3D = camera.global_transform
		camera.player_1.position.x += 0.4
		camera.player_2.position.x += 0.4
		await frames(20)
		check(camera.global_position.distance_to(still.origin) < 0.01, "it panned")
		camera.add_trauma(1.0)
		await frames(5)
		check(not camera.global_basis.is_equal_approx(still.basis), "it did not shake")


func test_a_body_is_framed_by_its_collision_shape() -> void:
	var plain: FightCamera3D = fight()
	var shaped: FightCamera3D = fight()
	for fighter: Node3D in [shaped.player_1, shaped.player_2]:
		var capsule: CapsuleShape3D = CapsuleShape3D.new()
		capsule.radius = 0.3
		capsule.height = 1.8
		(spawn(CollisionShape3D.new(), fighter) as CollisionShape3D).shape = capsule
		fighter.position.y = 0.9
	await frames(2)
	check(shaped.global_position.distance_to(plain.global_position) < 1e-4, shaped.position)


func test_others_are_kept_in_the_picture_until_they_are_freed() -> void:
	var camera: FightCamera3D = fight()
	var far: Node3D = marker(Vector3(9, 0, 0))
	camera.others = [far]
	await frames(2)
	check(camera.is_position_in_frustum(far.position), "it is not shown")
	far.free()
	await frames(400)
	check(not camera.is_position_in_frustum(Vector3(9, 0, 0)), "it is still shown")


func test_a_shot_follows_a_face_a_bone_or_a_node() -> void:
	for point: String in ["face", "hips", "Badge"]:
		var camera: FightCamera3D = fight()
		var character: Character = Character.new(camera.player_1).looking()
		var badge: Node3D = spawn(Node3D.new(), character.root)
		badge.name = "Badge"
		badge.position.y = 0.3
		var key: String = (
			"{ time_s = 0.0, between = 0, point = '%s', offset_m = [0, 0, 0] }" % point
		)
		var shot: String = "version = 2\n[[shots]]\nname = 'close'\nhold = true\nkeys = [%s]" % key
		camera.shots_file = write("point.toml", shot)
		await frames(2)
		camera.play_shot("close")
		await frames(90)
		var places: Dictionary = {
			face = character.look.get_eye_position(),
			hips = character.bone("hips").origin,
			Badge = badge.global_position,
		}
		check(camera.get_focus().distance_to(places[point]) < 0.02, point)


func manual() -> FightCamera3D:
	var camera: FightCamera3D = fight()
	camera.update_mode = 2
	return camera


func circle(camera: FightCamera3D, from: int, to: int) -> Array:
	var seen: Array = []
	for tick: int in range(from, to):
		camera.player_1.position = Vector3.LEFT.rotated(Vector3.UP, tick * 0.05)
		camera.step(TICK)
		seen.append([camera.global_transform, camera.get_checksum()])
	return seen
