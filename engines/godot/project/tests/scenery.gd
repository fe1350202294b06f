extends Suite
## With nothing set, the camera keeps its place, and what is drawn in the way fades.

const PILLAR: AABB = AABB(Vector3(-1.1, 0, 1.7), Vector3(0.6, 4, 0.6))


func test_the_physics_is_the_one_that_was_asked_for() -> void:
	var is_jolt: bool = "Jolt" in get_world_3d().direct_space_state.get_class()
	check_equal(is_jolt, OS.get_environment("GODOT_EDITOR_CUSTOM_FEATURES") == "jolt")


func test_only_what_is_in_the_way_fades_however_it_is_built() -> void:
	for way: String in Props.WAYS:
		var level: Node3D = marker(Vector3.ZERO)
		var drawn: Array[GeometryInstance3D] = Props.build(level, way, room_and_pillar())
		await frames(2)
		var camera: FightCamera3D = fight()
		var open: FightCamera3D = fight()
		open.fade_mode = FightCamera3D.FADE_OFF
		await frames(30)
		check(faded(camera) == {drawn[0]: 1.0, drawn[5]: 1.0}, "%s: %s" % [way, faded(camera)])
		check(camera.get_occluders().size() > 0 and camera.get_framing() == "FRAMED", way)
		check(camera.transform == open.transform, "%s moved it" % way)
		get_children().map(func(child: Node) -> void: child.free())


func test_whatever_hides_a_fighter_in_a_random_fight_is_steadily_faded() -> void:
	var random: RandomNumberGenerator = RandomNumberGenerator.new()
	for way: String in Props.WAYS:
		random.seed = hash(way)
		var boxes: Array[AABB] = room_and_pillar()
		var drawn: Array[GeometryInstance3D] = Props.build(marker(Vector3.ZERO), way, boxes)
		await frames(2)
		var camera: FightCamera3D = fight()
		var open: FightCamera3D = fight()
		open.fade_mode = FightCamera3D.FADE_OFF
		var rates: Array = range(3).map(func(_n: int) -> float: return random.randf_range(0.3, 0.7))
		for frame: int in 360:
			var time: float = frame * TICK
			var middle: Vector3 = Vector3(sin(rates[0] * time), 0, sin(rates[1] * time)) * 2.7
			var reach: Vector3 = Vector3.RIGHT.rotated(Vector3.UP, rates[2] * time)
			var feet: Array = [middle - reach, middle + reach].map(round_the_pillar)
			for each: FightCamera3D in [camera, open]:
				each.player_1.position = feet[0]
				each.player_2.position = feet[1]
			await frames()
			check(camera.transform == open.transform, "%s moved it" % way)
			check(drawn[4] not in faded(camera), "%s: the floor fades" % way)
			for index: int in boxes.size():
				for hips: Vector3 in [feet[0] + Vector3.UP, feet[1] + Vector3.UP]:
					if boxes[index].intersects_segment(hips, camera.position) != null:
						var weight: float = faded(camera).get(drawn[index], 0.0)
						check(
							weight > 0.5, "%s, frame %d: %d is at %f" % [way, frame, index, weight]
						)
		get_children().map(func(child: Node) -> void: child.free())


func test_a_pillar_that_a_fighter_walks_through_is_not_taken_for_a_floor() -> void:
	for way: String in Props.WAYS:
		var drawn: Array[GeometryInstance3D] = Props.build(self, way, room_and_pillar())
		await frames(2)
		var camera: FightCamera3D = fight()
		for frame: int in 40:
			camera.player_1.position = Vector3(-0.8, 0, 1.5 + frame / 80.0)
			camera.player_2.position = camera.player_1.position + Vector3(1.6, 0, 0)
			await frames()
			check(faded(camera).get(drawn[5]) == 1.0, "%s, frame %d" % [way, frame])
		get_children().map(func(child: Node) -> void: child.free())


func test_invisible_walls_and_hidden_meshes_do_nothing() -> void:
	# An arena with no collision of its own, round an invisible ring.
	Props.put(self, Props.merged(Props.room(30).slice(0, 4)))
	var ground: MeshInstance3D = Props.put(self, Props.mesh(Vector3(30, 1, 30)), Vector3.DOWN / 2)
	Props.unseen(ground, Vector3(0, 2, 2), Vector3(9, 4, 0.2))
	Props.unseen(self, Vector3(0, 2, 3), Vector3(9, 4, 0.2))
	Props.solid(self, Vector3(0, 2, 4), Vector3(9, 4, 0.2)).hide()
	await frames(2)
	var camera: FightCamera3D = fight()
	await frames(30)
	check_equal(
		[camera.get_fades(), camera.get_occluders(), camera.get_framing()], [[], [], "FRAMED"]
	)


func test_a_mesh_is_not_faded_for_a_body_that_is_elsewhere() -> void:
	var near: MeshInstance3D = Props.put(self, Props.mesh(Vector3(9, 4, 0.2)), Vector3(0, 2, 2))
	Props.unseen(self, near.position, Vector3(9, 4, 0.2), 2)
	var far: MeshInstance3D = Props.put(self, Props.mesh(Vector3(9, 4, 0.2)), Vector3(0, 2, 4))
	Props.unseen(self, far.position, Vector3(9, 4, 0.2), 1)
	await frames(2)
	var camera: FightCamera3D = fight()
	camera.fade_mask = 2
	await frames(30)
	check_equal(faded(camera), {near: 1.0})


func test_fighters_and_what_they_carry_never_fade() -> void:
	var camera: FightCamera3D = fight()
	Props.solid(camera.player_1, Vector3(0, 1, 1), Vector3(3, 3, 0.2))
	Props.put(camera.player_1, Props.mesh(Vector3(3, 3, 0.2)), Vector3(0, 1, 1.5))
	var carrier: Node3D = spawn(CharacterBody3D.new())
	camera.player_2.reparent(carrier)
	Props.solid(carrier, Vector3(1, 1, 1), Vector3(3, 3, 0.2))
	Props.unseen(self, Vector3(0, 2, 1.5), Vector3(9, 4, 0.2))
	await frames(30)
	check_equal(camera.get_fades(), [])


func test_a_passer_by_fades_as_one_with_its_ragdoll() -> void:
	var camera: FightCamera3D = fight()
	var body: CharacterBody3D = Props.put(self, CharacterBody3D.new(), Vector3(-0.8, 0.2, 1))
	var character: Character = Character.new(body)
	character.ragdoll().gravity_scale = 0.0
	await frames(30)
	check_equal(faded(camera), {character.body(): 1.0})


func test_a_level_that_is_one_mesh_stays_and_is_named_once() -> void:
	for has_own_floor: bool in [true, false]:
		var level: MeshInstance3D = Props.put(self, Props.merged(Props.room(8)))
		level.name = "Level"
		if has_own_floor:
			level.create_trimesh_collision()
		else:
			Props.unseen(level, Props.room(8)[0].get_center(), Props.room(8)[0].size)
		await frames(2)
		var camera: FightCamera3D = fight()
		await frames(2)
		for frame: int in 120:
			for fighter: Node3D in [camera.player_1, camera.player_2]:
				fighter.position.y = 2.0 * absf(sin(frame / 20.0))
			await frames()
			check_equal(faded(camera), {})
		expect_messages(["Level hides a fighter and is not faded: the fighters stand on it"])
		get_children().map(func(child: Node) -> void: child.free())


func test_a_grid_map_says_once_that_it_cannot_fade() -> void:
	var block: MeshInstance3D = Props.put(self, Props.mesh(Vector3.ONE * 2), Vector3.DOWN * 9)
	var grid: GridMap = GridMap.new()
	grid.name = "Blocks"
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_mesh(0, block.mesh)
	grid.mesh_library.set_item_shapes(0, [block.mesh.create_convex_shape(), Transform3D.IDENTITY])
	grid.set_cell_item(Vector3i(0, 0, 1), 0)
	spawn(grid)
	var camera: FightCamera3D = fight()
	await frames(60)
	expect_messages(["Blocks hides a fighter and is not faded"])
	check_equal(camera.get_occluders(), [grid])


func test_a_fade_eases_and_the_signal_names_the_bodies() -> void:
	var near: Node = Props.solid(self, Vector3(0, 2, 2), Vector3(40, 6, 0.2)).get_parent()
	var far: Node3D = Props.solid(self, Vector3(0, 2, 3), Vector3(40, 6, 0.2)).get_parent()
	await frames(2)
	var camera: FightCamera3D = fight()
	camera.fade_mode = FightCamera3D.FADE_REPORT
	var told: Array = []
	camera.occluders_changed.connect(func(all: Array[Node3D]) -> void: told.append(all.size()))
	await frames(30)
	check(near in camera.get_occluders() and far in camera.get_occluders(), camera.get_occluders())
	near.free()
	far.position.y = 30.0
	var weight: float = 1.0
	for _frame: int in 120:
		await frames()
		var next: float = faded(camera).get(far.get_child(1), 0.0)
		check(
			next <= weight and weight - next <= TICK / FightCameraSettings.new().fade_s,
			[weight, next]
		)
		weight = next
	check_equal([told[0], told[-1], camera.get_fades()], [2, 0, []])


func round_the_pillar(feet: Vector3) -> Vector3:
	var out: Vector3 = (feet - PILLAR.get_center()).slide(Vector3.UP)
	return feet + out.normalized() * maxf(0.75 - out.length(), 0.0)


func room_and_pillar() -> Array[AABB]:
	var boxes: Array[AABB] = Props.room(8)
	boxes.append(PILLAR)
	return boxes


## Each mesh's weight.
static func faded(camera: FightCamera3D) -> Dictionary:
	var weights: Dictionary = {}
	for fade: Dictionary in camera.get_fades():
		for drawn: GeometryInstance3D in fade.meshes:
			weights[drawn] = fade.weight
	return weights
