@tool
extends Suite
## The real editor, in a project of the zip and `arena.tscn`. It needs a screen.

const FAR: String = """version = 3
[[shots]]
name = "far"
blend_in_s = 0
keys = [{ time_s = 0, distance_m = 4 }, { time_s = 2, distance_m = 12, ease = "linear" }]
"""

var _arena: Node3D
var _camera: FightCamera3D
var _view: SubViewport = EditorInterface.get_editor_viewport_3d()


func test_the_preview_frames_the_fighters_and_follows_edits_and_saves_nothing() -> void:
	var before: String = await _open("framed")
	await _select(_camera)
	_preview_button().button_pressed = true
	await _check_marks("preview")
	_camera.player_2.position = Vector3(5, 0, -3)
	await _check_marks()
	_camera.position.x += 1.0
	await _check_marks()
	_camera.fov = 10.0
	await _check_marks()
	_camera.player_2.position = Vector3(2, 0, 0)
	_camera.position.x -= 1.0
	_camera.fov = 75.0
	_camera.preview_shot = "super"
	_camera.preview_playing = true
	_camera.preview_attacker = 2
	await frames(3)
	check(_camera.get_shot_time() > 0.0, "it does not play")
	check_equal(_saved(), before)
	_preview_button().button_pressed = false


func test_the_preview_minds_walls_and_any_mode_and_outlives_a_deleted_fighter() -> void:
	await _open("walled")
	var wall: StaticBody3D = spawn(StaticBody3D.new(), _arena)
	var shape: CollisionShape3D = spawn(CollisionShape3D.new(), wall)
	shape.shape = BoxShape3D.new()
	(shape.shape as BoxShape3D).size = Vector3(40, 20, 1)
	wall.position.z = 2.5
	_camera.stage = null
	await frames(2)
	var free: String = _camera.get_framing()
	_camera.wall_mask = 1
	await frames(2)
	check_equal([free, _camera.get_framing()], ["FRAMED", "WIDENED"])
	for preset: String in ["locked2d", "arena", "platform", "duel", "broadcast"]:
		_camera.settings.preset = preset
		await frames()
	_camera.classic = true
	await frames(2)
	check_equal(_camera.get_problems().size(), 0)
	_camera.classic = false
	_camera.preview_shot = "throw"
	for fighter: Node3D in [_camera.player_1, _camera.player_2]:
		fighter.free()
		await frames(2)
	check_equal([_camera.get_problems().size(), _camera.position], [2, Vector3(0, 3, -4)])


func test_a_shot_is_scrubbed_and_a_dropped_file_is_a_copy_that_is_saved() -> void:
	await _open("scrubbed")
	FileAccess.open("res://far.toml", FileAccess.WRITE).store_string(FAR)
	var loaded: Resource = load("res://far.toml")
	check(_info(loaded, "shots").usage & PROPERTY_USAGE_READ_ONLY != 0, "an edit would be lost")
	_camera.set("shots", loaded)
	check(_info(_camera.shots, "shots").usage & PROPERTY_USAGE_READ_ONLY == 0, "it is locked")
	_camera.preview_shot = "far"
	await _select(_camera)
	check((_info(_camera, "preview_shot").hint_string as String).begins_with("far,intro"), "names")
	check((_info(_camera, "preview_time_s").hint_string as String).begins_with("0,2.4"), "length")
	for time_s: float in [1.5, 0.0, 0.5]:
		_camera.preview_time_s = time_s
		await frames(2)
		check_equal([_camera.get_current_shot(), _camera.get_shot_time()], ["far", time_s])
	_preview_button().button_pressed = true
	var near: float = (await _marks("shot"))[0].size()
	_camera.shots.shots[0].keys[1].distance_m = 36.0
	var far: float = (await _marks())[0].size()
	check(far > 0 and far < near * 0.6, [near, far])
	_preview_button().button_pressed = false
	var text: String = _saved()
	check("distance_m = 36.0" in text and "far.toml" not in text, text)


func test_a_previewed_head_turns_and_blinks_and_saves_nothing() -> void:
	await _open("watching")
	_camera.player_1.rotation_degrees.y = 60.0
	var skeleton: Skeleton3D = _arena.find_children("*", "Skeleton3D", true, false)[0]
	var body: MeshInstance3D = skeleton.find_children("*", "MeshInstance3D", false, false)[0]
	var look: HeadLookModifier3D = _unbowed_head(skeleton)
	var hat: BoneAttachment3D = spawn(BoneAttachment3D.new(), skeleton)
	var halo: BoneAttachment3D = spawn(BoneAttachment3D.new(), _arena)
	halo.call("set_use_external_skeleton", true)
	halo.call("set_external_skeleton", halo.get_path_to(skeleton))
	hat.bone_name = "head"
	halo.bone_name = "head"
	for node: Node in [hat, halo, look]:
		node.owner = _arena
	look.target = _camera
	await _select(look)
	var before: String = _saved()
	var rest: Transform3D = hat.transform
	await _check_drawn(look, "head")

	look.preview = true
	# The camera's node is on the far side, and its preview on the near one.
	await _until(func() -> bool: return hat.global_basis.z.z > 0.85, "it did not turn")
	await _picture("head-preview")
	look.target = null
	await _lower_lids(look)
	# The editor copies what the node has, and keeps it over a reimport.
	check_equal([body.get_blend_shape_value(0), body.get_meta_list()], [0.0, []])
	look.target = _camera
	check(hat.transform != rest, "its hat has not moved")
	check_equal(_saved(), before)
	await _until(func() -> bool: return hat.transform != rest, "it did not go on")
	look.preview = false
	await frames(3)
	check_equal(hat.transform, rest)
	check_equal(_saved(), before)

	look.preview = true
	look.attention = true
	await _until(func() -> bool: return look.get_interest() != null, "it noticed nothing")
	# A scene that is not shown is saved with no word to its nodes.
	await _open("another")
	check_equal(hat.transform, rest)


func test_a_preview_leaves_a_ragdoll_as_it_was() -> void:
	await _open("ragged")
	var skeleton: Skeleton3D = _arena.find_children("*", "Skeleton3D", true, false)[0]
	var look: HeadLookModifier3D = _unbowed_head(skeleton)
	var ragdoll: PhysicalBoneSimulator3D = spawn(PhysicalBoneSimulator3D.new(), skeleton)
	var body: PhysicalBone3D = spawn(PhysicalBone3D.new(), ragdoll)
	body.set("bone_name", "head")
	await frames(3)
	var rest: Array[Transform3D] = [body.transform, body.body_offset]
	look.preview = true
	await frames(10)
	check("PhysicalBoneSimulator3D" in str(look.get_problems()), look.get_problems())
	check_equal([body.transform, body.body_offset], rest)
	skeleton.move_child(look, -1)
	await _lower_lids(look)
	check_equal(look.get_problems().size(), 0)
	check_equal([body.transform, body.body_offset], rest)


func test_previewed_lids_are_drawn_and_a_head_follows_its_file() -> void:
	await _open("lidded")
	var skeleton: Skeleton3D = _arena.find_children("*", "Skeleton3D", true, false)[0]
	var body: MeshInstance3D = skeleton.find_children("*", "MeshInstance3D", false, false)[0]
	var look: HeadLookModifier3D = _unbowed_head(skeleton)
	check("neck" in (_info(look, "rig_head").hint_string as String), "no bones are offered")
	look.preview = true
	await _lower_lids(look)
	check(await _has_drawn_shape(body), "its lids are not drawn")
	look.preview = false
	check(not await _has_drawn_shape(body), "its lids are still drawn")

	for bone: String in ["neck", "head"]:
		var text: String = '[rig]\nhead = "%s"' % bone
		FileAccess.open("res://head.toml", FileAccess.WRITE).store_string(text)
		if look.settings_file.is_empty():
			look.settings_file = "res://head.toml"
		var index: int = skeleton.find_bone(bone)
		await _until(func() -> bool: return look.get_head_bone() == index, "it is not read")


func test_undoing_a_preset_brings_back_what_was_tuned() -> void:
	await _open("tuned")
	var head: HeadLookSettings = HeadLookSettings.new()
	head.spine_weight = 0.125
	for row: Array in [[_camera.settings, "duel", "far_m"], [head, "exact", "spine_weight"]]:
		var settings: Resource = row[0]
		var tuned: float = settings.get(row[2])
		await _edit(settings, "preset", row[1])
		check_equal(settings.get("preset"), row[1])
		_history(settings).undo()
		check_equal([settings.get("preset"), settings.get(row[2])], ["custom", tuned])


func test_redoing_a_dropped_file_brings_back_the_edits_to_it() -> void:
	await _open("redone")
	FileAccess.open("res://floor.toml", FileAccess.WRITE).store_string("version = 1\nfloor_m = 1")
	var former: FightStage = _camera.stage
	await _edit(_camera, "stage", load("res://floor.toml"))
	await _edit(_camera.stage, "floor_m", 2.0)
	var history: UndoRedo = _history(_camera)
	check(history.undo() and history.undo() and _camera.stage == former, "it is not undone")
	check(history.redo() and history.redo(), "there is nothing to redo")
	check_equal(_camera.stage.floor_m, 2.0)


func test_gizmos_are_drawn_and_a_dragged_pillar_can_be_undone() -> void:
	await _open("dragged")
	await _select(_camera)
	await _check_drawn(_camera, "camera")
	_camera.stage.pillars = [Vector3(-1, 1, 0.25)]
	await frames(3)
	await _drag(Vector3(-1, 0, 1), Vector3(-1.5, 0, 0.5))
	check(
		_camera.stage.pillars[0].distance_to(Vector3(-1.5, 0.5, 0.25)) < 0.1, _camera.stage.pillars
	)
	_history(_camera).undo()
	check_equal(_camera.stage.pillars[0], Vector3(-1, 1, 0.25))

	# One corner makes no stage yet.
	_camera.stage.walls = [Vector2(1, 1)]
	await frames(3)
	await _drag(Vector3(1, 0, 1), Vector3(1.5, 0, 0.5))
	check(_camera.stage.walls[0].distance_to(Vector2(1.5, 0.5)) < 0.1, _camera.stage.walls)


## Opens a copy of the arena, and gives it as the editor saves it.
func _open(file: String) -> String:
	while EditorInterface.get_resource_filesystem().is_scanning():
		await frames()
	DirAccess.copy_absolute("res://tests/arena.tscn", "res://%s.tscn" % file)
	EditorInterface.open_scene_from_path("res://%s.tscn" % file)
	EditorInterface.set_main_screen_editor("3D")
	_arena = EditorInterface.get_edited_scene_root()
	_camera = _arena.get_node("Camera")
	var text: String = _saved()
	await frames(2)
	check("0, 3, -4)" in text, text)
	return text


func _saved() -> String:
	EditorInterface.save_scene_as(_arena.scene_file_path, false)
	return FileAccess.get_file_as_string(_arena.scene_file_path)


## As a person does, in the inspector.
func _edit(edited: Object, property: String, value: Variant) -> void:
	EditorInterface.inspect_object(edited)
	await frames(2)
	var inspector: EditorInspector = EditorInterface.get_inspector()
	for field: EditorProperty in inspector.find_children("*", "EditorProperty", true, false):
		if field.get_edited_property() == property:
			field.emit_changed(property, value)


func _history(edited: Object) -> UndoRedo:
	var history: EditorUndoRedoManager = EditorInterface.get_editor_undo_redo()
	return history.get_history_undo_redo(history.get_object_history_id(edited))


func _select(node: Node) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	await frames(3)


func _until(is_done: Callable, what: String) -> void:
	var patience: SceneTreeTimer = get_tree().create_timer(20.0)
	await frames()
	while not is_done.call() and patience.time_left > 0.0:
		await frames()
	check(is_done.call(), what)


## It looks down with its eyes alone, which holds its lids low for longer than a blink.
func _unbowed_head(skeleton: Skeleton3D) -> HeadLookModifier3D:
	var look: HeadLookModifier3D = HeadLookModifier3D.new()
	look.settings = HeadLookSettings.new()
	look.settings.max_down_deg = 0.0
	return spawn(look, skeleton)


func _lower_lids(look: HeadLookModifier3D) -> void:
	look.glance(look.global_transform * Vector3(0, -1, 2), 100.0)
	await _until(func() -> bool: return look.get_lids() > 0.2, "its lids are still")
	await frames(10)
	check(look.get_lids() > 0.2, "its lids did not stay down")


## The editor's own check box, over the first 3D view.
func _preview_button() -> CheckBox:
	var boxes: Array[Node] = _view.get_node("../..").find_children("*", "CheckBox", true, false)
	return boxes.filter(func(box: CheckBox) -> bool: return box.text == "Preview")[0]


func _check_drawn(node: Node3D, file: String) -> void:
	var drawn: Image = await _picture(file)
	for gizmo: EditorNode3DGizmo in node.get_gizmos():
		gizmo.set_hidden(gizmo.get_plugin().is_class("RigGizmos"))
	check(drawn.get_data() != (await _picture()).get_data(), "its gizmo draws nothing")
	for gizmo: EditorNode3DGizmo in node.get_gizmos():
		gizmo.set_hidden(false)


## Whether the picture changes when the renderer is given the node's own weight.
func _has_drawn_shape(mesh: MeshInstance3D) -> bool:
	var drawn: Image = await _picture()
	mesh.set_blend_shape_value(0, mesh.get_blend_shape_value(0))
	RenderingServer.force_draw()
	return drawn.get_data() != _view.get_texture().get_image().get_data()


func _info(object: Object, property: String) -> Dictionary:
	var is_it: Callable = func(info: Dictionary) -> bool: return info.name == property
	return object.get_property_list().filter(is_it)[0]


func _picture(file: String = "") -> Image:
	await frames(3)
	RenderingServer.force_draw()
	if file and OS.has_environment("RIG_PICTURES"):
		var path: String = OS.get_environment("RIG_PICTURES").path_join(
			"godot-editor-%s.png" % file
		)
		get_viewport().get_texture().get_image().save_png(path)
	return _view.get_texture().get_image()


## Where the 3D view has the first fighter's red, and the second's blue, from 0 to 1.
func _marks(file: String = "") -> Array[PackedVector2Array]:
	var picture: Image = await _picture(file)
	var marks: Array[PackedVector2Array] = [[], []]
	for y: int in range(0, picture.get_height(), 3):
		for x: int in range(0, picture.get_width(), 3):
			var color: Color = picture.get_pixel(x, y)
			if color.g < 0.2 and absf(color.r - color.b) > 0.6:
				marks[int(color.b > color.r)].append(Vector2(x, y) / Vector2(picture.get_size()))
	return marks


## The first fighter is on the left of the view, and the second as far to the right.
func _check_marks(file: String = "") -> void:
	var marks: Array[PackedVector2Array] = await _marks(file)
	if marks[0].is_empty() or marks[1].is_empty():
		check(false, "a fighter is not in the picture")
		return
	var places: Vector2 = Vector2(marks[0][0].x, marks[1][0].x)
	check(places.x < 0.45 and absf(places.x + places.y - 1.0) < 0.08, places)


func _drag(from: Vector3, to: Vector3) -> void:
	var corner: Vector2 = (_view.get_parent() as Control).global_position
	var button: InputEventMouseButton = InputEventMouseButton.new()
	var motion: InputEventMouseMotion = InputEventMouseMotion.new()
	button.button_index = MOUSE_BUTTON_LEFT
	button.pressed = true
	button.position = corner + _view.get_camera_3d().unproject_position(from)
	get_viewport().push_input(button)
	motion.button_mask = MOUSE_BUTTON_MASK_LEFT
	motion.position = corner + _view.get_camera_3d().unproject_position(to)
	get_viewport().push_input(motion)
	button.pressed = false
	button.position = motion.position
	get_viewport().push_input(button)
	await frames()
