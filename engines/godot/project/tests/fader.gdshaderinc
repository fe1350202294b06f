void fragment() {
	ALBEDO = vec3(1.0, 0.0, 0.0);
}
