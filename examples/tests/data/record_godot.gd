# Prints godot.csv: where Godot 3 draws points, for cameras given in its own space.
# godot3-server --script record_godot.gd | grep ,
extends SceneTree


func _idle(_delta: float) -> bool:
	var viewport: Viewport = Viewport.new()
	viewport.size = Vector2(1280, 720)
	var camera: Camera = Camera.new()
	viewport.add_child(camera)
	root.add_child(viewport)
	print("x,y,z,qx,qy,qz,qw,fov,point_x,point_y,point_z,pixel_x,pixel_y")
	for index in range(8):
		print(row(camera, index).join(","))
	quit()
	return true


func row(camera: Camera, index: float) -> PoolStringArray:
	var turn: Quat = Quat(Vector3(0.5 - index / 8, index * 0.9, index / 9))
	var eye: Vector3 = Vector3(3 - index, 1 + index / 4, index - 5)
	camera.transform = Transform(Basis(turn), eye)
	camera.fov = 35 + index * 4
	var point: Vector3 = camera.transform.xform(Vector3(1 - index / 3, 0.7, -6))
	var pixel: Vector2 = camera.unproject_position(point)
	var cells: PoolStringArray = PoolStringArray()
	for value in [eye.x, eye.y, eye.z, turn.x, turn.y, turn.z, turn.w, camera.fov]:
		cells.append("%.6f" % value)
	for value in [point.x, point.y, point.z, pixel.x, pixel.y]:
		cells.append("%.6f" % value)
	return cells
