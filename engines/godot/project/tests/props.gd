class_name Props
## Scenery, built in each of the ways that games build it.

const WAYS: Array[String] = [
	"child",
	"child of its shape",
	"parent",
	"sibling",
	"cousin",
	"trimesh",
	"two layers",
	"last layer",
	"one body for the level",
	"one trimesh for the level",
	"csg",
	"platform",
	"debris",
	"passer-by",
]


static func mesh(size: Vector3) -> MeshInstance3D:
	var box: BoxMesh = BoxMesh.new()
	box.size = size
	var drawn: MeshInstance3D = MeshInstance3D.new()
	drawn.mesh = box
	return drawn


static func shape(size: Vector3) -> CollisionShape3D:
	var box: BoxShape3D = BoxShape3D.new()
	box.size = size
	var holder: CollisionShape3D = CollisionShape3D.new()
	holder.shape = box
	return holder


static func put(parent: Node, node: Node3D, at: Vector3 = Vector3.ZERO) -> Variant:
	node.position = at
	parent.add_child(node)
	return node


static func unseen(parent: Node, at: Vector3, size: Vector3, layers: int = 1) -> StaticBody3D:
	var body: StaticBody3D = StaticBody3D.new()
	body.collision_layer = layers
	body.add_child(shape(size))
	return put(parent, body, at)


static func solid(parent: Node, at: Vector3, size: Vector3, layers: int = 1) -> MeshInstance3D:
	return put(unseen(parent, at, size, layers), mesh(size))


## One mesh of these boxes.
static func merged(boxes: Array[AABB]) -> MeshInstance3D:
	var tool: SurfaceTool = SurfaceTool.new()
	for box: AABB in boxes:
		var part: BoxMesh = BoxMesh.new()
		part.size = box.size
		tool.append_from(part, 0, Transform3D(Basis.IDENTITY, box.get_center()))
	var drawn: MeshInstance3D = MeshInstance3D.new()
	drawn.mesh = tool.commit()
	return drawn


## The four walls of a square room, and then its floor.
static func room(width: float) -> Array[AABB]:
	var half: float = width / 2.0
	return [
		AABB(Vector3(-half, 0, half), Vector3(width, 4, 0.3)),
		AABB(Vector3(-half, 0, -half - 0.3), Vector3(width, 4, 0.3)),
		AABB(Vector3(half, 0, -half), Vector3(0.3, 4, width)),
		AABB(Vector3(-half - 0.3, 0, -half), Vector3(0.3, 4, width)),
		AABB(Vector3(-half, -1, -half), Vector3(width, 1, width)),
	]


## Builds `boxes` under `level`, and gives what is drawn for each.
static func build(level: Node3D, way: String, boxes: Array[AABB]) -> Array[GeometryInstance3D]:
	var shared: Node3D = put(level, StaticBody3D.new() if "level" in way else Node3D.new())
	var others: Node3D = put(level, Node3D.new())
	var all: Array[GeometryInstance3D] = []
	for box: AABB in boxes:
		all.append(_build_one([shared, others], way, box.get_center(), box.size))
	if way == "one trimesh for the level":
		var whole: MeshInstance3D = merged(boxes)
		(put(shared, CollisionShape3D.new()) as CollisionShape3D).shape = (
			whole.mesh.create_trimesh_shape()
		)
		whole.free()
	return all


static func _build_one(
	groups: Array[Node3D], way: String, at: Vector3, size: Vector3
) -> GeometryInstance3D:
	var drawn: GeometryInstance3D
	match way:
		"child", "two layers", "last layer":
			drawn = solid(groups[0], at, size, {"two layers": 5, "last layer": 1 << 31}.get(way, 1))
		"child of its shape":
			drawn = put(unseen(groups[0], at, size).get_child(0), mesh(size))
		"parent":
			drawn = put(groups[0], mesh(size), at)
			unseen(drawn, Vector3.ZERO, size)
		"sibling", "cousin":
			drawn = put(groups[0], mesh(size), at)
			unseen(groups[int(way == "cousin")], at, size)
		"trimesh":
			drawn = put(groups[0], mesh(size), at)
			(drawn as MeshInstance3D).create_trimesh_collision()
		"one body for the level":
			drawn = put(groups[0], mesh(size), at)
			put(groups[0], shape(size), at)
		"one trimesh for the level":
			drawn = put(groups[0], mesh(size), at)
		"csg":
			var csg: CSGBox3D = CSGBox3D.new()
			csg.size = size
			csg.use_collision = true
			drawn = put(groups[0], csg, at)
		_:
			var kinds: Dictionary = {platform = "AnimatableBody3D", debris = "RigidBody3D"}
			var body: PhysicsBody3D = ClassDB.instantiate(kinds.get(way, "CharacterBody3D"))
			body.collision_mask = 0
			body.set("gravity_scale", 0.0)
			body.add_child(shape(size))
			drawn = put(put(groups[0], body, at), mesh(size))
	return drawn
