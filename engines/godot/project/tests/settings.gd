extends Suite
## The resources, as the inspector sees them.


func test_each_key_of_the_demos_file_is_a_property_with_its_default_a_group_and_a_range() -> void:
	var exact: HeadLookSettings = HeadLookSettings.new()
	exact.preset = "exact"
	var resources: Dictionary = {
		"[axis]": FightCameraSettings.new(),
		"[camera]": FightCameraSettings.new(),
		"[classic_camera]": ClassicCameraSettings.new(),
		"[head]": exact,
		"[classic_head]": ClassicHeadSettings.new(),
	}
	var resource: Resource = null
	var count: int = 0
	for line: String in demo(["config"]).split("\n", false):
		if line.begins_with("["):
			resource = resources.get(line)
		elif resource and not line.begins_with("#"):
			var key: String = line.get_slice(" = ", 0)
			var value: Variant = str_to_var(line.get_slice(" = ", 1))
			var property: Dictionary = describe(resource, key)
			check(is_equal_approx(float(resource.get(key)), float(value)), line)
			check(property.group != "", "%s has no group" % key)
			check(value is bool or property.hint == PROPERTY_HINT_RANGE, "%s has no range" % key)
			count += 1
	check(count > 80, count)
	var lens: Dictionary = describe(FightCameraSettings.new(), "fov_deg")
	check_equal([lens.group, lens.hint_string], ["Lens", "10,90,0.001,suffix:deg"])


func test_a_saved_resource_loads_as_it_was() -> void:
	var settings: FightCameraSettings = FightCameraSettings.new()
	check_equal([settings.preset, HeadLookSettings.new().preset], ["close3d", "natural"])
	settings.preset = "locked2d"
	check_equal([settings.preset, settings.locked], ["locked2d", true])
	settings.fov_deg = FightCameraSettings.new().fov_deg
	ResourceSaver.save(settings, work.path_join("saved.tres"))
	var loaded: FightCameraSettings = load(work.path_join("saved.tres"))
	check_equal([loaded.preset, loaded.locked, loaded.fov_deg], ["custom", true, settings.fov_deg])


func describe(resource: Resource, key: String) -> Dictionary:
	var group: String = ""
	for property: Dictionary in resource.get_property_list():
		if property.usage & (PROPERTY_USAGE_GROUP | PROPERTY_USAGE_CATEGORY):
			group = property.name if property.usage & PROPERTY_USAGE_GROUP else ""
		elif property.name == key:
			return property.merged({group = group})
	return {}
