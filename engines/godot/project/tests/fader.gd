extends Suite
## What a fade looks like. It needs a window, and is run in each renderer.

const RED: String = "shader_type spatial; render_mode unshaded;\n"
const SHADERS: Array[String] = [
	(
		RED
		+ "uniform vec3 tint; // void fragment() {\nvoid fragment() { if (true) { ALBEDO = tint; } }"
	),
	RED + "void fragment() { ALBEDO = vec3(1.0, 0.0, 0.0); ALPHA = 1.0; /* } */ }",
	RED + "void fragment() { ALBEDO = vec3(1.0, 0.0, 0.0); ALPHA_SCISSOR_THRESHOLD = 0.5; }",
	RED + '#include "res://tests/fader.gdshaderinc"',
	RED + "void vertex() {}",
]
const SIZE: Vector3 = Vector3(3, 3, 0.2)

var camera: FightCamera3D


func test_each_kind_of_material_fades_and_comes_back_as_it_was() -> void:
	set_up()
	var kinds: Array[Callable] = [
		func(_wall: MeshInstance3D) -> void: pass,
		func(wall: MeshInstance3D) -> void: wall.mesh.surface_set_material(0, paint(Color.RED)),
		func(wall: MeshInstance3D) -> void: wall.set_surface_override_material(0, paint(Color.RED)),
		func(wall: MeshInstance3D) -> void: wall.material_override = paint(Color.RED),
		func(wall: MeshInstance3D) -> void: wall.material_overlay = paint(Color(1, 0, 0, 0.9)),
		func(wall: MeshInstance3D) -> void: wall.material_override = two_passes(),
	]
	for code: String in SHADERS:
		kinds.append(func(wall: MeshInstance3D) -> void: wall.material_override = shaded(code))
	for index: int in kinds.size():
		var wall: MeshInstance3D = Props.solid(self, Vector3(-1, 1.5, 2), SIZE)
		kinds[index].call(wall)
		await check_fade(wall, "material %d" % index)
		wall.get_parent().free()


func test_csg_a_multi_mesh_and_a_sign_fade() -> void:
	set_up()
	var csg: GeometryInstance3D = Props.build(self, "csg", [AABB(Vector3(-2.5, 0, 2), SIZE)])[0]
	csg.set("material", paint(Color.RED))
	await check_fade(csg, "CSG")
	csg.free()

	var body: StaticBody3D = Props.unseen(self, Vector3(-1, 1.5, 2), SIZE)
	var many: MultiMeshInstance3D = spawn(MultiMeshInstance3D.new(), body)
	many.multimesh = MultiMesh.new()
	many.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	many.multimesh.mesh = BoxMesh.new()
	many.multimesh.mesh.surface_set_material(0, paint(Color.RED))
	many.multimesh.instance_count = 1
	many.multimesh.set_instance_transform(0, Transform3D.IDENTITY.scaled(SIZE))
	await check_fade(many, "MultiMesh")
	many.free()

	var poster: Sprite3D = spawn(Sprite3D.new(), body)
	var image: Image = Image.create_empty(300, 300, false, Image.FORMAT_RGB8)
	poster.texture = ImageTexture.create_from_image(image)
	await check_fade(poster, "Sprite3D")


func test_a_shared_material_a_shadow_and_a_freed_camera_leave_the_rest_alone() -> void:
	set_up()
	var sun: DirectionalLight3D = spawn(DirectionalLight3D.new())
	sun.rotation = Vector3(-1.0, 0, 0)
	sun.shadow_enabled = true
	Props.solid(self, Vector3(0, -0.5, 0), Vector3(20, 1, 20))
	var shared: StandardMaterial3D = paint(Color.RED)
	var wall: MeshInstance3D = Props.solid(self, Vector3(-1, 2.5, 2), Vector3(1, 3, 0.2))
	wall.material_override = shared
	Props.solid(self, Vector3(2, 1, -2), Vector3.ONE).material_override = shared
	camera.fade_mode = FightCamera3D.FADE_REPORT
	await frames(20)
	var before: Image = await screenshot()
	camera.fade_mode = FightCamera3D.FADE_ON
	await frames(3)
	var during: Image = await screenshot("fader-" + RenderingServer.get_current_rendering_method())
	var shade: Vector3 = Vector3(-1, 0, 0.6)
	check(blue(during, Vector3(-1, 1.5, 0.3)) > 0.5, "it did not fade")
	check(blue(before, shade) < 0.5 * blue(before, Vector3(0.3, 0, 0.6)), "there is no shadow")
	for point: Vector3 in [Vector3(2, 1, -1.5), shade]:
		check(absf(blue(before, point) - blue(during, point)) < 0.02, point)

	var other: Camera3D = spawn(Camera3D.new())
	other.set_perspective(camera.fov, camera.near, camera.far)
	other.transform = camera.transform
	camera.free()
	await frames(2)
	check((await screenshot()).get_data() == before.get_data(), "the picture is not as it was")


func test_a_mesh_may_change_or_be_freed_in_mid_fade() -> void:
	set_up()
	var wall: MeshInstance3D = Props.solid(self, Vector3(-1, 1.5, 2), SIZE)
	await frames(20)
	wall.material_override = paint(Color.GREEN)
	wall.mesh = wall.mesh.duplicate()
	await frames(2)
	check(blue(await screenshot(), Vector3(-1, 1, 0.3)) > 0.5, "it is solid again")
	camera.fade_mode = FightCamera3D.FADE_REPORT
	await frames(2)
	check_equal(pixel(await screenshot(), Vector3(-1, 1, 0.3)), Color.GREEN)
	camera.fade_mode = FightCamera3D.FADE_ON
	await frames(2)
	wall.free()
	await frames(2)
	check_equal(pixel(await screenshot(), Vector3(-1, 1, 0.3)), Color.BLUE)


func set_up() -> void:
	# Godot falls back to another renderer without a word.
	check_equal(RenderingServer.get_current_rendering_method(), OS.get_environment("RIG_RENDERER"))
	get_tree().root.size = Vector2i(320, 180)
	camera = fight()
	var fighter: MeshInstance3D = Props.put(camera.player_1, Props.mesh(Vector3(0.6, 1.8, 0.6)))
	fighter.position.y = 0.9
	fighter.material_override = paint(Color.BLUE)


## The fighter is seen through `wall` only while it fades, and none of its properties changes.
func check_fade(wall: GeometryInstance3D, label: String) -> void:
	var pictures: Array[Image] = []
	var properties: Array = []
	for mode: int in [FightCamera3D.FADE_REPORT, FightCamera3D.FADE_ON, FightCamera3D.FADE_REPORT]:
		camera.fade_mode = mode
		await frames(3)
		camera.cut()
		await frames(2)
		pictures.append(await screenshot())
		properties.append(stored(wall))
	var seen: Array = pictures.map(blueness)
	check(seen[0] < 0.1 and seen[1] > 0.4, "%s: %s" % [label, seen])
	check(pictures[0].get_data() == pictures[2].get_data(), "%s did not come back" % label)
	check(properties[0] == properties[1] and properties[0] == properties[2], label)


## How much bluer than red the fighter's middle is.
func blueness(picture: Image) -> float:
	var sum: float = 0.0
	for step: int in 16:
		var color: Color = pixel(picture, Vector3(-1, 0.6 + step * 0.05, 0.3))
		sum += color.b - color.r
	return sum / 16.0


func pixel(picture: Image, point: Vector3) -> Color:
	return picture.get_pixelv(get_viewport().get_camera_3d().unproject_position(point))


func blue(picture: Image, point: Vector3) -> float:
	return pixel(picture, point).b


## Each stored property of an object, and of its materials.
func stored(object: Object) -> Array:
	var values: Array = []
	for property: Dictionary in object.get_property_list():
		if property.usage & PROPERTY_USAGE_STORAGE:
			var value: Variant = object.get(property.name)
			values.append([value, stored(value)] if value is Material or value is Mesh else value)
	return values


func paint(color: Color) -> StandardMaterial3D:
	var material: StandardMaterial3D = StandardMaterial3D.new()
	material.albedo_color = color
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	if color.a < 1.0:
		material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	return material


func two_passes() -> StandardMaterial3D:
	var material: StandardMaterial3D = paint(Color.BLACK)
	material.next_pass = shaded(SHADERS[1])
	return material


func shaded(code: String) -> ShaderMaterial:
	var material: ShaderMaterial = ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = code
	material.set_shader_parameter("tint", Vector3(1, 0, 0))
	return material
