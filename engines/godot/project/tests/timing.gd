extends Suite
## When the camera steps, and what it draws between steps.


func test_the_first_frame_is_framed_before_any_tick() -> void:
	var camera: FightCamera3D = fight()
	camera.notification(NOTIFICATION_PROCESS)
	check(camera.is_position_in_frustum(camera.player_1.position), camera.position)


func test_a_hit_stop_holds_the_pan_and_not_the_shake_in_either_mode() -> void:
	for mode: int in 2:
		Engine.time_scale = 1.0
		var camera: FightCamera3D = fight()
		camera.update_mode = mode
		await frames(3)
		Engine.time_scale = 0.0
		await frames(2)
		var still: Transform3D = camera.global_transform
		camera.player_1.position.x += 0.4
		camera.player_2.position.x += 0.4
		await frames(20)
		check(camera.global_position.distance_to(still.origin) < 0.01, "it panned")
		camera.add_trauma(1.0)
		await frames(5)
		check(not camera.global_basis.is_equal_approx(still.basis), "it did not shake")


func test_a_hit_stop_that_begins_and_ends_in_mid_frame_shakes_alike_in_either_mode() -> void:
	var cameras: Array[FightCamera3D] = [fight(), fight()]
	cameras[1].update_mode = FightCamera3D.UPDATE_IDLE
	get_tree().physics_interpolation = false
	await frames(10)
	var still: Basis = cameras[0].global_basis
	var widest: float = 0.0
	for scale_now: float in [0.05, 1.0, 0.0, 1.0]:
		Engine.time_scale = scale_now
		for camera: FightCamera3D in cameras:
			camera.add_trauma(0.8)
		for _frame: int in 12:
			await frames()
			var apart: float = degrees(cameras[0].global_basis, cameras[1].global_basis)
			check(apart < 0.01, "%f° apart at a scale of %f" % [apart, scale_now])
			widest = maxf(widest, degrees(cameras[1].global_basis, still))
	check(widest > 0.2, widest)
	get_tree().physics_interpolation = true


func test_manual_steps_at_any_rate_are_drawn_smoothly() -> void:
	for rate: float in [20.0, 30.0, 45.0, 60.0, 90.0]:
		var camera: FightCamera3D = manual()
		var ticks: int = 0
		var places: Array[float] = []
		for frame: int in 300:
			while ticks <= frame * TICK * rate + 1e-6:
				camera.player_1.position.x = 3.0 * ticks / rate - 1.0
				camera.player_2.position.x = 3.0 * ticks / rate + 1.0
				camera.step(1.0 / rate)
				ticks += 1
			await frames()
			places.append(camera.position.x)
		for frame: int in range(200, 300):
			var speed: float = (places[frame] - places[frame - 1]) / TICK
			check(absf(speed - 3.0) < 0.03, "%f m/s at %f ticks a second" % [speed, rate])


func degrees(one: Basis, other: Basis) -> float:
	return rad_to_deg(maxf(one.z.angle_to(other.z), one.x.angle_to(other.x)))
