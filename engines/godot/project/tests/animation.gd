extends Suite
## Godot's animation never reads a head's turn back.


func test_blends_stops_and_captures_are_as_on_a_character_with_no_head() -> void:
	var turned: Character = looking_aside()
	var plain: Character = Character.new(self)
	await frames(60)
	for call_made: Array in [
		["play", "punch"],
		["stop"],
		["play", "walk", 0.3],
		["play", "hit", 0.2],
		["play_with_capture", "guard", 0.3],
		["pause"],
		["stop", true],
	]:
		for character: Character in [turned, plain]:
			character.clips().callv(call_made[0], call_made.slice(1))
		for _frame: int in 12:
			await frames()
			for bone: int in plain.skeleton.get_bone_count():
				check_equal(turned.skeleton.get_bone_pose(bone), plain.skeleton.get_bone_pose(bone))
	check(turned.degrees_from(plain.bone("head").basis.z) > 30.0, "it was not turned")
	turned.look.weight = 0.0
	await frames(60)
	check(turned.bone("head").is_equal_approx(plain.bone("head")), turned.bone("head"))


func test_a_clone_and_a_later_head_know_the_true_rest_and_open_eyes() -> void:
	var first: Character = looking_aside("natural")
	for _frame: int in 3600:
		await frames()
		if first.body().get_blend_shape_value(0) > 0.8:
			break
	check(first.body().get_blend_shape_value(0) > 0.8, "it never blinked")
	var clone: Character = Character.new(self, first.root.duplicate() as Node3D)
	clone.look.free()
	clone.look = clone.skeleton.find_children("*", "HeadLookModifier3D", false, false)[0]
	first.look.free()
	first.look = HeadLookModifier3D.new()
	first.looking()
	for character: Character in [first, clone]:
		character.look.target = marker(Vector3.ONE)
		character.look.weight = 0.0
		var least: float = 1.0
		for _frame: int in 60:
			await frames()
			least = minf(least, character.body().get_blend_shape_value(0))
		check(character.degrees_from(Vector3.BACK) < 0.1 and least == 0.0, least)


func test_a_clips_own_gaze_is_shown_at_a_weight_of_0_and_once_the_head_is_gone() -> void:
	var character: Character = looking_aside("natural")
	var eye: int = character.skeleton.find_bone("left_eye")
	var own: Quaternion = Quaternion(Vector3.UP, -0.3)
	character.skeleton.set_bone_pose_rotation(eye, own)
	await frames(30)
	character.look.weight = 0.0
	await frames(90)
	check(character.local(eye).basis.get_rotation_quaternion().angle_to(own) < 0.002, "erased")
	character.look.weight = 1.0
	await frames(60)
	character.look.free()
	await frames(2)
	check(character.local(eye).basis.get_rotation_quaternion().angle_to(own) < 0.002, "stuck")
	check(character.degrees_from(Vector3.BACK) < 0.1, "the head is stuck")


func looking_aside(preset: String = "exact") -> Character:
	var character: Character = Character.new(self).looking(preset)
	character.look.target = marker(Vector3(3.5, 1.6, 2))
	return character
