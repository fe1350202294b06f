extends Suite
## The files in this folder were saved by release 2's add-on.

const FOLDER: String = "res://tests/release_2/"


func test_each_value_of_its_resources_is_kept() -> void:
	for file: String in ["camera.tres", "classic.tres", "head.tres"]:
		var resource: Resource = load(FOLDER + file)
		var text: String = FileAccess.get_file_as_string(FOLDER + file)
		for line: String in text.get_slice("[resource]", 1).split("\n", false):
			var key: String = line.get_slice(" = ", 0)
			var value: float = float(str_to_var(line.get_slice(" = ", 1)))
			if key == "ground_ticks":
				key = "ground_s"
				value /= 60.0
			check(key in resource and is_equal_approx(float(resource.get(key)), value), line)


func test_its_scene_opens_whole_and_its_masks_mean_what_they_did() -> void:
	var fading: Node = Props.solid(self, Vector3(0, 2, -2), Vector3(40, 6, 0.2), 6).get_parent()
	Props.solid(self, Vector3(0, 2, -3), Vector3(40, 6, 0.2), 8)
	Props.unseen(self, Vector3(0, 20, -5.5), Vector3(80, 60, 1), 4)
	await frames(2)
	var arena: Node = spawn((load(FOLDER + "arena.tscn") as PackedScene).instantiate())
	var state: SceneState = (load(FOLDER + "arena.tscn") as PackedScene).get_state()
	for index: int in state.get_node_count():
		var node: Node = arena.get_node(state.get_node_path(index))
		for place: int in state.get_node_property_count(index):
			var value: Variant = state.get_node_property_value(index, place)
			if value is NodePath:
				value = node.get_node(value)
			elif value is Array:
				value = (value as Array).map(node.get_node)
			check_equal(node.get(state.get_node_property_name(index, place)), value)
	await frames(60)
	var camera: FightCamera3D = arena.get_node("Camera")
	check(camera.position.z < -3.0 and camera.position.z > -5.0, camera.position)
	check_equal([camera.get_occluders(), camera.get_problems().size()], [[fading], 0])
	check_equal([camera.behind, camera.lock, camera.lock_target, camera.seed], [1, true, null, 0])


func test_its_state_goes_on_from_where_it_was() -> void:
	var kept: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(FOLDER + "state.json"))
	var camera: FightCamera3D = manual()
	camera.player_1.position.x = 3.0
	check(camera.restore_state(Marshalls.base64_to_raw(kept.bytes)), "it was refused")
	var eye: Vector3 = Vector3(kept.eye[0], kept.eye[1], kept.eye[2])
	check(camera.position.distance_to(eye) < 1e-4, camera.position)
	camera.step(TICK)
	check_equal([camera.get_side(1), camera.get_current_shot()], [kept.side, kept.shot])
	check(camera.position.distance_to(eye) < 0.5, camera.position)
