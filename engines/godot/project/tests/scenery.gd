extends Suite
## Walls, through Godot's physics.


func test_it_keeps_out_of_a_wall_smoothly_with_both_fighters_in_view() -> void:
	box(Vector3(0, 2, 4.5), Vector3(40, 6, 1), 1)
	await frames(2)
	var camera: FightCamera3D = fight()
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


func test_the_fighters_own_bodies_and_other_layers_are_no_walls() -> void:
	var open: FightCamera3D = fight()
	open.wall_mask = 0
	var camera: FightCamera3D = fight()
	box(Vector3(0, 2, 3), Vector3(40, 6, 1), 4)
	box(Vector3(0, 1, 2), Vector3(3, 3, 1), 1).reparent(camera.player_1)
	await frames(60)
	check(camera.global_position.distance_to(open.global_position) < 1e-4, camera.position)


func test_fading_bodies_are_reported_and_not_avoided() -> void:
	var near: StaticBody3D = box(Vector3(0, 2, 2), Vector3(40, 6, 0.2), 3)
	var far: StaticBody3D = box(Vector3(0, 2, 3), Vector3(40, 6, 0.2), 2)
	await frames(2)
	var camera: FightCamera3D = fight()
	camera.fade_mask = 2
	var counts: Array[int] = []
	camera.occluders_changed.connect(func(all: Array[Node3D]) -> void: counts.append(all.size()))
	await frames(30)
	check(camera.global_position.z > 3.5, camera.position)
	check(near in camera.get_occluders() and far in camera.get_occluders(), camera.get_occluders())
	far.free()
	await frames(5)
	check_equal(counts, [2, 1])


func box(at: Vector3, size: Vector3, layers: int) -> StaticBody3D:
	var body: StaticBody3D = StaticBody3D.new()
	var shape: BoxShape3D = BoxShape3D.new()
	shape.size = size
	(spawn(CollisionShape3D.new(), body) as CollisionShape3D).shape = shape
	body.position = at
	body.collision_layer = layers
	return spawn(body)
