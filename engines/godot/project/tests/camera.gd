extends Suite
## The camera node's methods, signals and timing.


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


func test_from_the_opposite_side_a_push_toward_the_opponent_is_forward_for_every_peer() -> void:
	var host: FightCamera3D = manual()
	var guest: FightCamera3D = manual()
	guest.opposite = true
	for camera: FightCamera3D in [host, guest]:
		camera.step(TICK)
	var across: Array = [guest.player_1, guest.player_2].map(
		func(it: Node3D) -> float: return guest.unproject_position(it.position).x
	)
	check(across[1] < across[0], across)
	check_equal([guest.get_screen_side(2), guest.get_side(2)], ["LEFT", "RIGHT"])
	check_equal(guest.get_command(2, Vector2.RIGHT).forward, 1)
	var sent: int = guest.get_canonical_stick(Vector2.RIGHT, 1)
	check_equal(host.get_canonical_command(2, sent), guest.get_command(2, Vector2.RIGHT, 1))


func test_peers_have_the_same_gameplay_bytes_and_a_late_spectator_joins_them() -> void:
	var host: FightCamera3D = manual()
	var guest: FightCamera3D = manual()
	guest.opposite = true
	guest.reparent(spawn(SubViewport.new()) as Node)
	# Only the guest has loaded a model, and a clip has carried that off.
	Character.new(guest.player_1).skeleton.set_bone_pose_position(0, Vector3(6, 1, 0))
	circle(host, 0, 90)
	circle(guest, 0, 90)
	check(host.save_state() != guest.save_state(), "their pictures are the same")
	check_equal(host.get_gameplay_bytes(), guest.get_gameplay_bytes())
	var spectator: FightCamera3D = manual()
	check(spectator.restore_state(guest.save_state()), "it was refused")
	circle(host, 90, 200)
	circle(spectator, 90, 200)
	check_equal(spectator.get_gameplay_bytes(), host.get_gameplay_bytes())


func test_debug_lines_come_and_go_and_are_no_child_of_the_games() -> void:
	var character: Character = Character.new(self).looking()
	for node: Node in [fight(), character.look]:
		for is_on: bool in [true, false]:
			node.set("debug_lines", is_on)
			await frames(3)
			var drawn: Array = node.get_children(true).filter(
				func(it: Node) -> bool: return it is MeshInstance3D
			)
			check_equal([drawn.size(), node.get_child_count()], [int(is_on), 0])
			for lines: MeshInstance3D in drawn:
				check(lines.get_aabb().size.length() > 1.0, lines.get_aabb())


func circle(camera: FightCamera3D, from: int, to: int) -> Array:
	var seen: Array = []
	for tick: int in range(from, to):
		camera.player_1.position = Vector3.LEFT.rotated(Vector3.UP, tick * 0.05)
		camera.step(TICK)
		seen.append([camera.global_transform, camera.get_checksum()])
	return seen
