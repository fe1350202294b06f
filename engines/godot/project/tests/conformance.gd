class_name Conformance
extends Suite
## What the two runners of `rig-demo conformance` share. Each cell is taken as it is used, so one
## that is left over is an input or a result that the add-on lacks.

var folder: String = work.path_join("conformance")
var _label: String = ""


## Calls `play` with each case of `system`, its rows, its bake, and whether to give its file.
func play_all(system: String, play: Callable) -> void:
	if not DirAccess.dir_exists_absolute(folder):
		demo(["conformance", folder])
	var count: int = 0
	for case: Dictionary in rows(folder.path_join("cases.csv")):
		check(case.system in ["fight", "head"], case)
		for is_file: bool in [true, false] if case.config else [true]:
			if case.system != system:
				continue
			var left: Dictionary = case.duplicate()
			var path: String = folder.path_join(take(left, "name"))
			take(left, "system")
			_label = "%s%s" % [case.name, "" if is_file else ", with resources"]
			var inputs: Array[Dictionary] = rows(path + ".csv")
			var baked: Array[Dictionary] = rows(path + ".baked.csv")
			check(inputs.size() == baked.size() and inputs.size() > 0, _label)
			await play.call(left, inputs, baked, is_file)
			check_taken(left)
			get_children().map(func(child: Node) -> void: child.free())
			count += 1
	check(count > 0, "there are no cases")


func take(cells: Dictionary, key: String) -> String:
	var cell: String = cells[key]
	cells.erase(key)
	return cell


func take_vector(cells: Dictionary, prefix: String) -> Vector3:
	var found: Vector3 = vector(cells, prefix)
	for axis: String in "xyz":
		take(cells, prefix + axis)
	return found


func take_turn(cells: Dictionary, prefix: String) -> Quaternion:
	var found: Quaternion = turn(cells, prefix)
	for axis: String in "xyzw":
		take(cells, prefix + axis)
	return found


func take_file(cells: Dictionary, key: String) -> String:
	var file: String = take(cells, key)
	return folder.path_join(file) if file else ""


func take_events(cells: Dictionary) -> Array:
	var events: Array = Array(take(cells, "events").split(" & ", false))
	return events.map(func(event: String) -> Array: return Array(event.split(" ")))


func check_taken(cells: Dictionary) -> void:
	check(cells.is_empty(), "%s: nothing is done with %s" % [_label, cells.keys()])


func check_within(error: float, most: float, key: String, frame: int) -> void:
	check(error <= most, "%s, frame %d: %s is off by %f" % [_label, frame, key, error])


## Takes each key of `found` from a baked row. A float is within `most`, and all else is the same.
func compare(row: Dictionary, found: Dictionary, most: float, frame: int) -> void:
	for key: String in found:
		var cell: String = take(row, key)
		if found[key] is float and cell:
			check_within(absf(found[key] - float(cell)), most, key, frame)
		else:
			var text: String = str(int(found[key])) if found[key] is bool else str(found[key])
			check(text == cell, "%s, frame %d: %s is %s, not %s" % [_label, frame, key, text, cell])


## Sets each key of a settings file on the resource of its table. The other system's have null.
func set_keys(path: String, tables: Dictionary) -> void:
	var resource: Resource = null
	for line: String in FileAccess.get_file_as_string(path).split("\n", false):
		if line.begins_with("["):
			check(line in tables, "there is no resource for %s" % line)
			resource = tables.get(line)
		elif resource:
			var key: String = line.get_slice(" = ", 0)
			check(key in resource, "there is no property %s" % key)
			resource.set(key, str_to_var(line.get_slice(" = ", 1)))
