extends Suite
## The same positions through the node, in physics ticks, and through `bake fight`.

const DATA: String = "rig-fight/tests/data"

var cuts: int = 0
var crossings: int = 0


func test_every_kept_log_gives_the_camera_of_its_bake() -> void:
	var folder: String = in_repository(DATA).path_join("logs")
	check(DirAccess.get_files_at(folder).size() >= 17, "logs are missing")
	for file: String in DirAccess.get_files_at(folder):
		await compare(fight(), folder.path_join(file))


func test_classic_mode_gives_the_original_add_ons_recorded_traces() -> void:
	var folder: String = in_repository(DATA).path_join("classic")
	check(DirAccess.get_files_at(folder).size() >= 11, "traces are missing")
	for file: String in DirAccess.get_files_at(folder):
		var camera: FightCamera3D = fight()
		camera.classic = true
		for row: Dictionary in rows(folder.path_join(file)):
			await play(camera, row)
			check_camera(camera, row, file)


func compare(camera: FightCamera3D, path: String) -> void:
	demo(["bake", "fight", path, "-o", work.path_join("baked.csv")])
	var baked: Array[Dictionary] = rows(work.path_join("baked.csv"))
	camera.camera_cut.connect(func() -> void: cuts += 1)
	camera.sides_changed.connect(func(_p1: String, _p2: String) -> void: crossings += 1)
	var side: String = baked[0].p1_side
	for row: Dictionary in rows(path):
		var expected: Dictionary = baked.pop_front()
		var before: Array[int] = [cuts, crossings]
		await play(camera, row)
		check_camera(camera, expected, path)
		check(absf(deg_to_rad(camera.fov) - float(expected.fov_y)) < 1e-4, "the lens differs")
		check_equal(cuts - before[0], int(expected.cut))
		check_equal(crossings - before[1], int(expected.p1_side != side))
		side = expected.p1_side
	camera.free()


## One frame, in which there is one physics tick.
func play(camera: FightCamera3D, row: Dictionary) -> void:
	camera.player_1.position = vector(row, "p1_")
	camera.player_2.position = vector(row, "p2_")
	camera.time_scale = float(row.get("time_scale", 1))
	if row.get("events", "") == "reset":
		camera.reset()
	await frames()


func check_camera(camera: FightCamera3D, row: Dictionary, file: String) -> void:
	var angles: Vector3 = Vector3(float(row.cam_pitch), float(row.cam_yaw), float(row.cam_roll))
	var expected: Transform3D = Transform3D(Basis.from_euler(angles), vector(row, "cam_"))
	var worst: float = camera.global_position.distance_to(expected.origin)
	for axis: int in 3:
		worst = maxf(worst, camera.global_basis[axis].distance_to(expected.basis[axis]))
	var is_same: bool = worst < 1e-4 and camera.get_side(1) == row.p1_side
	check(is_same, "%s, frame %s: off by %f" % [file, row.frame, worst])
