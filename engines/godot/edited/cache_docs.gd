extends SceneTree
## Gives a project an empty cache of its scripts' help. With none, the editor makes one on a thread
## that another may join before it has been noted, so on a busy machine it aborts, add-on or not.


func _initialize() -> void:
	var cache: Resource = Resource.new()
	cache.set_meta("classes", [])
	quit(ResourceSaver.save(cache, "res://.godot/editor/editor_script_doc_cache.res"))
