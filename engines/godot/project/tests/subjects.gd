extends Suite
## Where the camera takes its subjects to be.


func test_a_body_is_framed_by_its_collision_shape() -> void:
	var plain: FightCamera3D = fight()
	var shaped: FightCamera3D = fight()
	for fighter: Node3D in [shaped.player_1, shaped.player_2]:
		var capsule: CapsuleShape3D = CapsuleShape3D.new()
		capsule.radius = 0.3
		capsule.height = 1.8
		(spawn(CollisionShape3D.new(), fighter) as CollisionShape3D).shape = capsule
		fighter.position.y = 0.9
	await frames(2)
	check(shaped.global_position.distance_to(plain.global_position) < 1e-4, shaped.position)


func test_others_are_kept_in_the_picture_until_they_are_freed() -> void:
	var camera: FightCamera3D = fight()
	var far: Node3D = marker(Vector3(9, 0, 0))
	camera.others = [far]
	await frames(2)
	check(camera.is_position_in_frustum(far.position), "it is not shown")
	far.free()
	await frames(400)
	check(not camera.is_position_in_frustum(Vector3(9, 0, 0)), "it is still shown")


func test_others_takes_an_untyped_array_and_names_what_is_no_node() -> void:
	var camera: Variant = fight()
	var untyped: Array = [marker(Vector3.UP), null]
	@warning_ignore_start("unsafe_property_access", "unsafe_method_access")
	camera.others = untyped
	camera.others.append(self)
	camera.others = [3]
	expect_messages(["others takes only Node3Ds, not 3"])
	check_equal(camera.others, untyped + [self])
	@warning_ignore_restore("unsafe_property_access", "unsafe_method_access")


func test_subjects_of_no_given_size_are_as_tall_as_the_settings_say() -> void:
	var people: FightCamera3D = fight()
	var giants: FightCamera3D = fight()
	giants.settings = FightCameraSettings.new()
	giants.settings.fighter_height_m = 18.0
	for fighter: Node3D in [giants.player_1, giants.player_2]:
		fighter.position *= 10.0
	await frames(2)
	check(giants.position.distance_to(people.position * 10.0) < 0.01, giants.position)


func test_a_shot_follows_a_face_a_bone_or_a_node_by_its_name_in_the_file() -> void:
	for point: String in ["face", "rig:hips", "Badge.001"]:
		var camera: FightCamera3D = fight()
		var character: Character = Character.new(camera.player_1)
		# As the importer renames them.
		character.skeleton.set_bone_name(character.skeleton.find_bone("hips"), "rig_hips")
		character.body().skin = null
		var badge: Node3D = spawn(Node3D.new(), character.root)
		badge.name = "Badge_001"
		badge.position.y = 0.3
		await close_up(camera, point, 1)
		var places: Dictionary = {
			"face": character.eyes(),
			"rig:hips": character.bone("rig_hips").origin,
			"Badge.001": badge.global_position,
		}
		check(camera.get_focus().distance_to(places[point]) < 0.02, point)


func test_each_fighters_face_is_found_on_its_own_skeleton() -> void:
	var camera: FightCamera3D = fight()
	var short: Character = Character.new(camera.player_1).looking()
	short.root.scale *= 0.8
	var other: Character = Character.new(camera.player_2, Character.OUTLINE.instantiate() as Node3D)
	await close_up(camera, "face", 1)
	check(camera.get_focus().distance_to(short.eyes()) < 0.02, camera.get_focus())
	await close_up(camera, "face", 2)
	check(camera.get_focus().distance_to(other.eyes()) < 0.02, camera.get_focus())


func test_a_fighter_is_followed_where_a_clip_carries_its_body() -> void:
	var camera: FightCamera3D = fight()
	var character: Character = Character.new(camera.player_1)
	for frame: int in 120:
		character.skeleton.set_bone_pose_position(0, Vector3(-frame / 15.0, 0.9, 0))
		await frames()
		check(camera.is_position_in_frustum(character.bone("head").origin), frame)


func test_a_ragdoll_is_followed_filmed_and_never_faded_and_a_new_round_starts_at_once() -> void:
	Props.solid(self, Vector3(0, -0.5, 0), Vector3(60, 1, 60))
	var camera: FightCamera3D = fight()
	var character: Character = Character.new(camera.player_1)
	await frames(2)
	var start: Vector3 = camera.position
	var hips: PhysicalBone3D = character.ragdoll()
	hips.linear_velocity = Vector3(-9, 4, 2)
	for frame: int in 120:
		await frames()
		check(camera.is_position_in_frustum(hips.global_position), frame)
		check_equal(camera.get_fades(), [])
	check(hips.global_position.x < -7.0, hips.global_position)
	await close_up(camera, "hips", 1)
	check(camera.get_focus().distance_to(hips.global_position) < 0.1, camera.get_focus())
	(hips.get_parent() as PhysicalBoneSimulator3D).physical_bones_stop_simulation()
	camera.reset()
	await frames(2)
	check(camera.position.distance_to(start) < 0.01, camera.position)


func close_up(camera: FightCamera3D, point: String, player: int) -> void:
	var key: String = "{ time_s = 0.0, between = 0, point = '%s', offset_m = [0, 0, 0] }" % point
	var shot: String = "version = 2\n[[shots]]\nname = 'close'\nhold = true\nkeys = [%s]" % key
	camera.shots_file = write("point.toml", shot)
	await frames(2)
	camera.play_shot("close", player)
	await frames(90)
