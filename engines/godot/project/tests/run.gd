extends SceneTree
## Runs each `test_` method of each suite. `--skip TEXT` and `--only TEXT` choose among them by
## name, and `--drawn` runs the suite that needs a window.

const SUITES: Array[String] = [
	"camera_bakes", "camera", "scenery", "head_bakes", "heads", "faults", "settings"
]


func _initialize() -> void:
	await process_frame
	var failed: int = 0
	var passed: int = 0
	for file: String in ["drawn"] if "--drawn" in OS.get_cmdline_user_args() else SUITES:
		var script: GDScript = load("res://tests/%s.gd" % file)
		if script == null or not script.can_instantiate():
			quit(1)
			return
		for method: Dictionary in script.get_script_method_list():
			var test: String = method.name
			if not test.begins_with("test_") or not is_chosen(test):
				continue
			var suite: Suite = script.new()
			var failures: Array[String] = await suite.run(self, test)
			print("%s %s: %s" % ["FAILED" if failures else "ok", file, test])
			for failure: String in failures.slice(0, 10):
				print("    ", failure)
			failed += int(not failures.is_empty())
			passed += int(failures.is_empty())
	print("%d passed, %d failed" % [passed, failed])
	quit(int(failed > 0 or passed == 0))


func is_chosen(test: String) -> bool:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	if arguments.size() < 2:
		return true
	return (arguments[1] in test) == (arguments[0] == "--only")
