extends Suite
## Each fault gives one message, and the game goes on.


func test_a_skeleton_with_no_head_is_left_alone() -> void:
	spawn(Camera3D.new())
	var skeleton: Skeleton3D = spawn(Skeleton3D.new())
	skeleton.add_bone("crate")
	var look: HeadLookModifier3D = spawn(HeadLookModifier3D.new(), skeleton)
	await frames(10)
	expect_messages(["no head was found"])
	check_equal([look.get_head_bone(), look.get_problems().size()], [-1, 1])
	look.rig_head = "crate"
	await frames(10)
	expect_messages(["the facing is a guess"])
	look.rig_facing = Vector3.RIGHT
	await frames(10)
	check_equal([look.get_head_bone(), look.get_problems().size()], [0, 0])


func test_a_modifier_outside_a_skeleton_says_so() -> void:
	spawn(HeadLookModifier3D.new())
	await frames(10)
	expect_messages(["child of a Skeleton3D"])


func test_a_head_that_cannot_nod_says_so() -> void:
	spawn(Camera3D.new())
	var look: HeadLookModifier3D = Character.new(self).looking("exact").look
	for _frame: int in 3:
		look.nod()
		await frames()
	expect_messages(["it cannot nod or shake"])


func test_a_freed_target_or_mesh_fades_the_head_out() -> void:
	var character: Character = Character.new(self).looking()
	character.look.target = marker(Vector3(2, 1.6, 1))
	await frames(10)
	character.look.target.free()
	character.root.find_children("*", "MeshInstance3D")[0].free()
	await frames(120)
	expect_messages(["its target has been freed"])
	check(character.look.target == null and character.degrees_from(Vector3.BACK) < 0.1, "it looks")


func test_a_freed_fighter_leaves_the_other_in_the_picture() -> void:
	var camera: FightCamera3D = fight()
	await frames(2)
	camera.player_2.free()
	camera.player_1.position.x = -6.0
	await frames(120)
	expect_messages(["player_2 has been freed"])
	check(camera.is_position_in_frustum(camera.player_1.position), "player 1 is lost")
	check_equal([camera.get_side(1), camera.player_2], ["LEFT", null])
	camera.player_1.free()
	await frames(10)
	expect_messages(["player_1 has been freed"])
	check(camera.global_transform.is_finite(), camera.global_transform)


func test_fighters_that_are_not_picked_and_a_wrong_manager_are_named() -> void:
	var camera: FightCamera3D = spawn(FightCamera3D.new())
	camera.fighter_manager = marker(Vector3.ZERO)
	await frames(10)
	expect_messages(["player_1 is not set", "player_2 is not set", "no variable current_sidePJ1"])


func test_a_position_that_is_not_finite_holds_the_camera() -> void:
	var camera: FightCamera3D = fight()
	await frames(2)
	var before: Transform3D = camera.global_transform
	camera.player_1.position.x = NAN
	await frames(10)
	expect_messages(["the camera holds still"])
	check_equal(camera.global_transform, before)


func test_a_bad_setting_leaves_the_last_good_ones() -> void:
	var camera: FightCamera3D = fight()
	var character: Character = Character.new(self).looking("exact")
	character.look.target = marker(Vector3(1, 2, 3))
	camera.settings = FightCameraSettings.new()
	camera.settings.fov_deg = 30.0
	await frames(2)
	camera.settings.fov_deg = 500.0
	await frames(2)
	character.look.settings.max_yaw_deg = NAN
	await frames(60)
	expect_messages(["fov_deg = 500 is outside its range", "max_yaw_deg = NaN is outside"])
	check(is_equal_approx(camera.fov, 30.0), camera.fov)
	check(
		character.degrees_from(Vector3(1, 2, 3) - character.look.get_eye_position()) < 0.1, "lost"
	)


func test_a_bad_file_is_named_with_its_line() -> void:
	var camera: FightCamera3D = fight()
	camera.settings_file = write("bad.toml", "[camera]\nfov_dge = 30")
	camera.stage_file = "res://absent.toml"
	await frames(10)
	expect_messages(["bad.toml: line 2: unknown key `fov_dge`", "absent.toml: File not found"])
	write("bad.toml", "[camera]\r\nfov_deg = 30")
	camera.stage_file = ""
	camera.reload_files()
	await frames(300)
	check(is_equal_approx(camera.fov, 30.0) and camera.get_problems().is_empty(), camera.fov)


func test_bad_arguments_are_named_and_change_nothing() -> void:
	var camera: FightCamera3D = fight()
	await frames(2)
	var saved: PackedByteArray = camera.save_state()
	check(not camera.play_shot("finisher") and camera.get_side(0) == "", "they were taken")
	camera.force_side(1, "up")
	FightCameraSettings.new().preset = "tekken"
	expect_messages(['no shot "finisher" among: intro', "not 0", 'not "up"', 'no preset "tekken"'])
	for bytes: PackedByteArray in [PackedByteArray(), saved.slice(0, 99), saved + saved]:
		check(not camera.restore_state(bytes), "it was taken")
		expect_messages(["not a saved state"])
	check_equal(camera.save_state(), saved)
