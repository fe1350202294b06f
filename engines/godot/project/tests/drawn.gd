extends Suite
## Tests that need a window. Their pictures are left in RIG_PICTURES, if that names a folder.


func test_the_fighter_called_left_is_on_the_left_of_a_screenshot() -> void:
	var camera: FightCamera3D = fight()
	paint(camera.player_1, Color.RED)
	paint(camera.player_2, Color.BLUE)
	var sides: Array[String] = []
	# Player 1 stands, jumps over player 2, and walks half way round.
	for leg: int in 3:
		for frame: int in 41:
			var over: Vector3 = Vector3(frame / 10.0 - 1.0, 2.0 * sin(PI * frame / 40.0), 0)
			var around: Vector3 = Vector3.RIGHT + Vector3(2, 0, 0).rotated(Vector3.UP, frame / 13.0)
			camera.player_1.position = [Vector3.LEFT, over, around][leg]
			await frames()
		await frames(20)
		var picture: Image = await screenshot("sides-%d" % leg)
		var is_red_left: bool = middle_of(picture, Color.RED) < middle_of(picture, Color.BLUE)
		check_equal(camera.get_side(1), "LEFT" if is_red_left else "RIGHT")
		sides.append(camera.get_side(1))
	check_equal(sides, ["LEFT", "RIGHT", "RIGHT"])


func test_the_playable_project_takes_keys() -> void:
	var camera: FightCamera3D = playable()
	await frames(20)
	await screenshot("playable")
	await hold([KEY_D], 20)
	await hold([KEY_D, KEY_SPACE], 60)
	check_equal(camera.get_side(1), "RIGHT")
	await hold([KEY_K], 60)
	check_equal(camera.get_current_shot(), "taunt")
	await screenshot("playable-shot")


func test_the_playable_project_has_a_duel() -> void:
	var camera: FightCamera3D = playable()
	var gap: float = camera.player_1.position.distance_to(camera.player_2.position)
	await hold([KEY_V], 150)
	await screenshot("duel")
	await hold([KEY_W], 20)
	check(camera.player_1.position.distance_to(camera.player_2.position) < gap - 0.5, "it is far")
	await hold([KEY_LEFT], 30)
	check(camera.get_orbit().x > 0.5, camera.get_orbit())
	await screenshot("duel-turned")
	await hold([KEY_T], 30)
	check(camera.get_current_shot().begins_with("throw"), camera.get_current_shot())
	await screenshot("duel-cue")


func playable() -> FightCamera3D:
	var game: Node = spawn((load("res://playable/main.tscn") as PackedScene).instantiate())
	return game.get_node("Camera")


func hold(keys: Array[Key], count: int) -> void:
	for is_down: bool in [true, false]:
		for key: Key in keys:
			var event: InputEventKey = InputEventKey.new()
			event.physical_keycode = key
			event.pressed = is_down
			Input.parse_input_event(event)
		await frames(count if is_down else 1)


func paint(fighter: Node3D, color: Color) -> void:
	var paint_job: StandardMaterial3D = StandardMaterial3D.new()
	paint_job.albedo_color = color
	paint_job.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	var body: CSGCylinder3D = spawn(CSGCylinder3D.new(), fighter)
	body.radius = 0.3
	body.position.y = 1.0
	body.material = paint_job


func middle_of(picture: Image, color: Color) -> float:
	var columns: Array = range(picture.get_width()).filter(
		func(x: int) -> bool: return picture.get_pixel(x, picture.get_height() >> 1) == color
	)
	check(columns.size() > 20, "%s is not in the picture" % color)
	return columns[columns.size() >> 1] if columns else NAN
