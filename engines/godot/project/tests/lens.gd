extends Suite
## What the game has set on its camera is kept, or is allowed for.


func test_its_planes_are_kept_unless_the_settings_name_others() -> void:
	var camera: FightCamera3D = fight()
	camera.near = 0.3
	camera.far = 2000.0
	camera.settings = FightCameraSettings.new()
	for expected: Vector2 in [Vector2(0.3, 2000), Vector2(0.3, 80), Vector2(0.3, 2000)]:
		camera.settings.far_m = 80.0 if expected.y == 80.0 else FightCameraSettings.new().far_m
		await frames(2)
		check_equal(Vector2(camera.near, camera.far), expected)


func test_its_aspect_mode_projection_and_attributes_are_kept_and_frame_alike() -> void:
	var plain: FightCamera3D = fight()
	var lens: CameraAttributesPhysical = CameraAttributesPhysical.new()
	lens.frustum_focal_length = 200.0
	for own: Dictionary in [
		{keep_aspect = Camera3D.KEEP_WIDTH},
		{projection = Camera3D.PROJECTION_ORTHOGONAL},
		{projection = Camera3D.PROJECTION_ORTHOGONAL, keep_aspect = Camera3D.KEEP_WIDTH},
		{projection = Camera3D.PROJECTION_FRUSTUM},
		{attributes = lens},
	]:
		var camera: FightCamera3D = fight()
		for key: String in own:
			camera.set(key, own[key])
		await frames(3)
		for key: String in own:
			check_equal(camera.get(key), own[key])
		var point: Vector3 = plain.get_focus() + plain.basis.x + plain.basis.y
		check(
			camera.unproject_position(point).distance_to(plain.unproject_position(point)) < 1, own
		)


func test_an_offset_shakes_the_picture_and_never_loses_a_fighter() -> void:
	var plain: FightCamera3D = fight()
	var camera: FightCamera3D = fight()
	camera.h_offset = 0.1
	await frames(3)
	var shift: Vector3 = camera.get_camera_transform().origin - plain.position
	check(shift.distance_to(Vector3(0.1, 0, 0)) < 1e-4, shift)
	for offset: Vector2 in [Vector2(5, 0), Vector2(0, 3), Vector2(-4, -4)]:
		camera.h_offset = offset.x
		camera.v_offset = offset.y
		await frames(3)
		check_equal(Vector2(camera.h_offset, camera.v_offset), offset)
		for end: Vector3 in [Vector3(-1, 0, 0), Vector3(1, 1.8, 0)]:
			check(camera.is_position_in_frustum(end), offset)


func test_still_fighters_far_from_the_origin_give_a_still_picture() -> void:
	for far: float in [1e3, 1e4, 1e5]:
		var camera: FightCamera3D = fight()
		for fighter: Node3D in [camera.player_1, camera.player_2]:
			fighter.position += Vector3(far, 0, far)
		await frames(60)
		var still: Transform3D = camera.transform
		for _frame: int in 60:
			await frames()
			check_equal(camera.transform, still)
		check_equal(camera.get_framing(), "FRAMED")
