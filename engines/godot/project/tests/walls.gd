extends Suite
## Solid scenery, which a game chooses with `wall_mask`.


func test_it_keeps_out_of_a_wall_smoothly_with_both_fighters_in_view() -> void:
	Props.unseen(self, Vector3(0, 2, 4.5), Vector3(40, 6, 1))
	await frames(2)
	var camera: FightCamera3D = walled()
	var depths: Array[float] = []
	for frame: int in 300:
		for fighter: Node3D in [camera.player_1, camera.player_2]:
			fighter.position.z = frame / 600.0
		await frames()
		depths.append(camera.global_position.z)
		check(depths[-1] < 4.0 - camera.near, "it is in the wall: %f" % depths[-1])
		for fighter: Node3D in [camera.player_1, camera.player_2]:
			check(camera.is_position_in_frustum(fighter.position + Vector3.UP), "a fighter is lost")
	for frame: int in range(60, 300):
		var tremor: float = depths[frame] - 2.0 * depths[frame - 1] + depths[frame - 2]
		check(absf(tremor) < 0.002, "it trembles by %f m" % tremor)


func test_it_stays_in_a_room_that_is_one_trimesh_while_they_lean_on_it() -> void:
	(Props.put(self, Props.merged(Props.room(8))) as MeshInstance3D).create_trimesh_collision()
	await frames(2)
	var camera: FightCamera3D = walled()
	for frame: int in 240:
		camera.player_1.position.x = maxf(-1.0 - frame / 40.0, -3.95)
		camera.player_2.position.x = camera.player_1.position.x + 1.0
		await frames()
		check(camera.position.z < 4.0 or camera.position.y > 4.0, camera.position)


func test_own_bodies_other_layers_debris_and_passers_by_are_no_walls() -> void:
	var open: FightCamera3D = fight()
	var camera: FightCamera3D = walled()
	Props.solid(self, Vector3(0, 2, 3), Vector3(40, 6, 1), 4)
	Props.unseen(camera.player_1, Vector3(1, 1, 2), Vector3(3, 3, 1))
	for way: String in ["debris", "passer-by"]:
		Props.build(self, way, [AABB(Vector3(-2, 0, 1), Vector3(4, 3, 0.5))])
	await frames(60)
	check(camera.global_position.distance_to(open.global_position) < 1e-4, camera.position)
	check_equal(camera.get_occluders().size(), 3)


func test_a_fade_mask_outranks_the_wall_mask_and_leaves_other_layers_alone() -> void:
	var both: MeshInstance3D = Props.put(self, Props.mesh(Vector3(40, 6, 0.2)), Vector3(0, 2, 2))
	both.create_trimesh_collision()
	(both.get_child(0) as StaticBody3D).collision_layer = 3
	Props.solid(self, Vector3(0, 2, 3), Vector3(40, 6, 0.2), 4)
	await frames(2)
	var camera: FightCamera3D = walled()
	camera.fade_mask = 2
	var open: FightCamera3D = fight()
	camera.camera_cut.connect(check.bind(false, "it cut"))
	for frame: int in 200:
		for each: FightCamera3D in [camera, open]:
			each.player_1.position.z = minf(frame / 50.0, 1.6)
			each.player_2.position.z = minf(frame / 50.0, 1.6)
		await frames()
		check(camera.global_position.distance_to(open.global_position) < 1e-4, camera.position)
		check_equal(camera.get_occluders(), [both.get_child(0)])


func walled() -> FightCamera3D:
	var camera: FightCamera3D = fight()
	camera.wall_mask = 1
	return camera
