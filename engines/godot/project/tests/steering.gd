extends Suite
## The lock-on, the orbit and a change of preset, which are each machine's own.


func test_a_change_of_preset_blends_and_leaves_the_old_resource_to_go_back_to() -> void:
	var camera: FightCamera3D = fight()
	var side_view: FightCameraSettings = FightCameraSettings.new()
	camera.settings = side_view
	await frames(2)
	var start: Vector3 = camera.position
	camera.camera_cut.connect(check.bind(false, "it cut"))
	camera.use_preset("duel")
	await glide(camera)
	check(camera.position.x < -2.0 and faces(camera, camera.player_2), camera.position)
	camera.behind = 2
	await glide(camera)
	check(camera.position.x > 2.0 and faces(camera, camera.player_1), camera.position)
	check_equal([camera.settings.preset, side_view.preset], ["duel", "close3d"])
	camera.settings = side_view
	await glide(camera)
	check(camera.global_basis.z.angle_to(Vector3.BACK) < 0.2, camera.global_basis.z)
	check(camera.position.distance_to(start) < 1.0, camera.position)


func test_a_target_that_is_no_subject_is_named_once_and_faced_when_it_joins() -> void:
	var camera: FightCamera3D = duel()
	await frames(2)
	camera.lock_target = marker(Vector3(-1, 0, 6))
	await glide(camera)
	expect_messages(["lock_target is neither a player nor one of others"])
	check(not faces(camera, camera.lock_target) and camera.get_problems().size() == 1, "it faces")
	camera.others.append(camera.lock_target)
	await glide(camera)
	check(faces(camera, camera.lock_target) and camera.get_problems().is_empty(), camera.position)


func test_a_freed_target_leaves_it_facing_no_one_until_it_is_given_another() -> void:
	var camera: FightCamera3D = duel()
	camera.lock_target = marker(Vector3(-1, 0, 6))
	camera.others = [camera.lock_target]
	await frames(2)
	camera.lock_target.free()
	await glide(camera)
	expect_messages(["lock_target has been freed"])
	check(camera.is_position_in_frustum(camera.player_1.position), "player 1 is lost")
	check(camera.lock_target == null and not faces(camera, camera.player_2), camera.position)
	camera.lock_target = null
	await glide(camera)
	check(faces(camera, camera.player_2) and camera.get_problems().is_empty(), camera.position)


func test_the_orbit_looks_left_and_up_and_stays_in_a_paused_tree() -> void:
	var camera: FightCamera3D = fight()
	await frames(2)
	var before: Basis = camera.global_basis
	camera.process_mode = PROCESS_MODE_ALWAYS
	camera.time_scale = 0.0
	get_tree().paused = true
	camera.turn_orbit(0.8, 0.1)
	await frames(240)
	get_tree().paused = false
	var forward: Vector3 = -camera.global_basis.z
	check(forward.dot(before.x) < -0.6 and forward.y > 0.05 - before.z.y, forward)
	check(camera.get_orbit().is_equal_approx(Vector2(0.8, 0.1)), camera.get_orbit())


func test_bad_arguments_are_named_and_change_nothing() -> void:
	var camera: FightCamera3D = duel()
	camera.behind = 2
	camera.seed = 7
	camera.hold_orbit(0.5, 0.0)
	camera.behind = 0
	camera.seed = -1
	camera.seed = 1 << 32
	expect_messages(["a player is 1 or 2, not 0", "a seed is 0 to", "not 4294967296"])
	camera.turn_orbit(NAN, 0.1)
	camera.hold_orbit(0.1, INF)
	camera.use_preset("custom")
	expect_messages(["not NaN and 0.1", "not 0.1 and inf", 'no preset "custom" among: close3d'])
	await frames(120)
	check_equal([camera.behind, camera.seed, camera.settings.preset], [2, 7, "duel"])
	check_equal(camera.get_orbit(), Vector2(0.5, 0.0))


func test_a_saved_scene_keeps_the_lock_on_and_the_seed() -> void:
	var camera: FightCamera3D = duel()
	camera.lock_target = spawn(Node3D.new(), camera)
	camera.lock_target.owner = camera
	camera.behind = 2
	camera.lock = false
	camera.seed = 3_000_000_019
	var scene: PackedScene = PackedScene.new()
	scene.pack(camera)
	ResourceSaver.save(scene, work.path_join("duel.tscn"))
	var copy: FightCamera3D = (load(work.path_join("duel.tscn")) as PackedScene).instantiate()
	check_equal([copy.behind, copy.lock, copy.seed], [2, false, 3_000_000_019])
	check_equal([copy.lock_target, copy.settings.preset], [copy.get_child(0), "duel"])
	copy.free()


func test_a_rollback_leaves_the_lock_and_the_orbit() -> void:
	var camera: FightCamera3D = manual()
	camera.use_preset("duel")
	camera.step(TICK)
	var saved: PackedByteArray = camera.save_state()
	var ball: Node3D = marker(Vector3(1, 0, 6))
	camera.others = [ball]
	camera.behind = 2
	camera.lock_target = ball
	camera.hold_orbit(0.2, -0.1)
	for _tick: int in 120:
		camera.step(TICK)
	var orbit: Vector2 = camera.get_orbit()
	camera.restore_state(saved)
	for tick: int in 120:
		# The first tick that is run again is from before the target appeared.
		camera.others = [ball] if tick > 0 else []
		camera.replay(TICK)
	check_equal([camera.behind, camera.lock_target, camera.get_orbit()], [2, ball, orbit])
	for _tick: int in 60:
		camera.step(TICK)
	check(camera.get_orbit().is_equal_approx(Vector2(0.2, -0.1)), camera.get_orbit())
	check(camera.position.z < -1.0, camera.position)


func test_peers_with_different_cameras_keep_one_checksum() -> void:
	var peers: Array[FightCamera3D] = [manual(), manual(), manual()]
	peers[0].use_preset("duel")
	peers[1].use_preset("duel")
	peers[1].behind = 2
	peers[2].use_preset("broadcast")
	for peer: FightCamera3D in peers:
		peer.step(TICK)
	var sides: Dictionary = {}
	for tick: int in 400:
		peers[1].turn_orbit(0.02, 0.0)
		# Each player pushes up, and player 1 goes over the other.
		var sent: Array[int] = [0, 0]
		for index: int in 2:
			sent[index] = peers[index].get_canonical_stick(Vector2.UP)
		for peer: FightCamera3D in peers:
			for index: int in 2:
				check_equal(peer.get_canonical_command(index + 1, sent[index]).forward, 1)
			peer.player_1.position += peer.get_canonical_command(1, sent[0]).walk * 0.01
			peer.player_1.position.x += 0.06 * cos(tick / 40.0)
			peer.player_1.position.y = maxf(2.5 - absf(peer.player_1.position.x - 1.0) * 2.0, 0.0)
			if tick % 100 == 50:
				peer.cue("throw", 2)
			peer.step(TICK)
		for peer: FightCamera3D in peers.slice(1):
			check_equal(peer.get_checksum(), peers[0].get_checksum())
			check_equal(peer.get_gameplay_bytes(), peers[0].get_gameplay_bytes())
			check(peer.save_state() != peers[0].save_state(), "their pictures are the same")
		sides[peers[0].get_side(1)] = true
	check_equal(sides.size(), 2)


func duel() -> FightCamera3D:
	var camera: FightCamera3D = fight()
	camera.use_preset("duel")
	return camera


## Lets it settle, and checks that it never jumps.
func glide(camera: FightCamera3D) -> void:
	for _frame: int in 240:
		var before: Vector3 = camera.position
		await frames()
		check(camera.position.distance_to(before) < 1.0, camera.position - before)


## Whether it looks along the line from the fighter that it is behind to `node`.
func faces(camera: FightCamera3D, node: Node3D) -> bool:
	var near: Node3D = camera.player_1 if camera.behind == 1 else camera.player_2
	return (-camera.global_basis.z.slide(Vector3.UP)).angle_to(node.position - near.position) < 0.7
