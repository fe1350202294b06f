extends Suite
## What a head looks at.

const ACROSS: Transform3D = Transform3D(Basis(Vector3.UP, PI), Vector3(1.5, 0, 2))


func test_any_node_of_a_character_is_looked_at_in_the_face() -> void:
	var one: Character = Character.new(self).looking("exact")
	var body: Node3D = spawn(CharacterBody3D.new())
	body.transform = ACROSS
	var two: Character = Character.new(body)
	for target: Node3D in [body, two.root, two.skeleton, two.body()]:
		one.look.target = target
		await frames(60)
		check(one.degrees_from(two.eyes() - one.eyes()) < 0.5, target)
		check(one.look.is_target_reached(), target)


func test_a_face_is_followed_while_its_own_head_is_off_and_as_a_ragdoll() -> void:
	var one: Character = Character.new(self).looking("exact")
	var two: Character = Character.new(self).looking()
	two.look.target = one.root
	one.look.target = two.look
	await frames(5)
	two.look.active = false
	two.root.transform = ACROSS
	await frames(60)
	check(one.degrees_from(two.eyes() - one.eyes()) < 0.5, "it looks where the face was")
	var hips: PhysicalBone3D = two.ragdoll()
	hips.gravity_scale = 0.0
	hips.global_position.x = -2.0
	await frames(60)
	check(two.eyes().x < -1.5 and one.degrees_from(two.eyes() - one.eyes()) < 0.5, two.eyes())


func test_a_body_with_no_skeleton_is_looked_at_in_its_top() -> void:
	var one: Character = Character.new(self).looking("exact")
	one.look.target = Props.put(self, CharacterBody3D.new(), ACROSS.origin)
	Props.put(one.look.target, Props.shape(Vector3(0.6, 1.8, 0.6)), Vector3(0, 0.9, 0))
	await frames(60)
	check(one.degrees_from(Vector3(1.5, 1.5, 2) - one.eyes()) < 0.5, one.look.get_face_direction())


func test_it_lets_go_of_what_is_disabled_or_hidden_but_not_of_a_hidden_marker() -> void:
	var one: Character = Character.new(self).looking("exact")
	var holder: Node3D = marker(Vector3(2, 1.6, 2))
	one.look.target = spawn(Marker3D.new(), holder)
	one.look.target.hide()
	for change: Array in [["process_mode", PROCESS_MODE_DISABLED], ["visible", false]]:
		await frames(60)
		check(one.degrees_from(Vector3.BACK) > 40.0, "it does not look")
		var before: Variant = holder.get(change[0])
		holder.set(change[0], change[1])
		await frames(60)
		check(one.degrees_from(Vector3.BACK) < 0.1, change)
		holder.set(change[0], before)


func test_characters_and_a_camera_are_interests_and_none_notices_itself() -> void:
	var one: Character = Character.new(self).looking("exact")
	var two: Character = Character.new(self).looking("exact")
	two.root.transform = ACROSS
	var faces: Array = []
	for character: Character in [one, two]:
		character.look.attention = true
		faces.append(spawn(HeadInterest3D.new(), character.root))
	await frames(40)
	check_equal([one.look.get_interest(), two.look.get_interest()], [faces[1], faces[0]])
	check(one.degrees_from(two.eyes() - one.eyes()) < 1.0, "it does not look at the face")
	var player: HeadInterest3D = spawn(HeadInterest3D.new(), Props.put(self, Camera3D.new()))
	player.get_parent_node_3d().position = Vector3(-40, 1.6, 60)
	two.root.free()
	await frames(40)
	check_equal(one.look.get_interest(), player)


func test_a_glance_follows_a_node_and_comes_back() -> void:
	var one: Character = Character.new(self).looking("exact")
	one.look.target = marker(Vector3(0, 1.6, 50))
	var bird: Node3D = marker(Vector3(2, 2, 3))
	one.look.glance(bird, 2.0)
	await frames(30)
	bird.position.x = -2.0
	await frames(70)
	check(one.degrees_from(bird.position - one.eyes()) < 0.5, "it does not follow")
	await frames(90)
	check(one.degrees_from(Vector3.BACK) < 0.5, "it did not come back")
	one.look.glance("bird")
	check(not one.look.restore_state(PackedByteArray([1, 2])), "it was taken")
	expect_messages(["a glance is at a Node3D or a point", "not a saved state"])


func test_a_head_that_is_reset_at_each_cut_does_not_swing_in_a_new_round() -> void:
	var camera: FightCamera3D = fight()
	var one: Character = Character.new(camera.player_1).looking("exact")
	camera.camera_cut.connect(one.look.reset)
	camera.player_1.rotation.y = 1.0
	await frames(60)
	camera.player_1.rotation.y = -1.0
	camera.reset()
	await frames(2)
	var settled: Vector3 = one.look.get_face_direction()
	await frames(60)
	check(one.degrees_from(settled) < 0.5, one.degrees_from(settled))


func test_a_command_between_two_updates_of_one_frame_is_kept() -> void:
	var one: Character = Character.new(self).looking()
	one.look.target = marker(Vector3(0, 1.6, 50))
	get_tree().physics_frame.connect(one.skeleton.reset_bone_poses)
	await frames(30)
	one.look.nod()
	var lowest: float = 0.0
	for _frame: int in 40:
		await frames()
		lowest = minf(lowest, one.look.get_face_direction().y)
	check(lowest < -0.08, lowest)


func test_a_bone_is_chosen_by_its_name_in_the_file() -> void:
	var one: Character = Character.new(self).looking()
	one.look.target = marker(Vector3.ONE)
	one.skeleton.set_bone_name(one.skeleton.find_bone("left_lid"), "rig_lid")
	one.body().free()
	one.look.rig_head = "rig:lid"
	one.look.rig_facing = Vector3.BACK
	check_equal(one.look.get_head_bone(), one.skeleton.find_bone("rig_lid"))
