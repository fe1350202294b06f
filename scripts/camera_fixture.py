"""Makes the animated cameras that the tests import, and writes down where Blender has them.

blender --background --factory-startup --python scripts/camera_fixture.py
"""

import csv
import math
from pathlib import Path

import bpy
from mathutils import Matrix, Vector

FOLDER = Path(__file__).resolve().parent.parent / "rig-demo/tests/commands/data"
FPS = 60
LAST_FRAME = 90
# Blender has +Z up and glTF has +Y up.
TO_Y_UP = Matrix.Rotation(-math.pi / 2, 4, "X")

Point = tuple[float, float, float]


def add(name: str, lens_mm: float | None = None) -> bpy.types.Object:
    """Adds a camera with this lens to the scene, or an empty if there is no lens."""
    camera = None
    if lens_mm is not None:
        camera = bpy.data.cameras.new(name)
        camera.sensor_fit = "VERTICAL"
        camera.lens = lens_mm
    thing = bpy.data.objects.new(name, camera)
    bpy.context.scene.collection.objects.link(thing)
    return thing


def key(camera: bpy.types.Object, frame: int, eye: Point, target: Point, roll_deg: float) -> None:
    """Keys the camera at `eye`, looking at `target`."""
    aim = (Vector(target) - Vector(eye)).to_track_quat("-Z", "Y").to_matrix()
    turn = aim @ Matrix.Rotation(math.radians(roll_deg), 3, "Z")
    camera.location = eye
    camera.rotation_euler = turn.to_euler("XYZ", camera.rotation_euler)
    camera.keyframe_insert("location", frame=frame)
    camera.keyframe_insert("rotation_euler", frame=frame)


def swoop() -> bpy.types.Object:
    """A camera keyed by hand, which rolls as it passes close to the attacker."""
    camera = add("swoop", lens_mm=32)
    key(camera, 0, (-2.5, -3.0, 0.6), (0.0, 0.0, 1.2), 0)
    key(camera, 30, (0.6, -1.4, 1.1), (0.0, 0.0, 1.5), 12)
    key(camera, 55, (2.6, -1.0, 2.4), (0.5, 0.0, 1.3), -8)
    key(camera, LAST_FRAME, (1.5, -5.0, 1.6), (1.0, 0.0, 1.0), 0)
    return camera


def crane() -> bpy.types.Object:
    """A camera that rises on an arm, while the arm takes it more than once round."""
    arm, camera = add("arm"), add("crane", lens_mm=45)
    camera.parent = arm
    arm.location = (1.0, 0.0, 0.0)
    for frame, degrees in [(0, -30), (LAST_FRAME, 400)]:
        arm.rotation_euler.z = math.radians(degrees)
        arm.keyframe_insert("rotation_euler", frame=frame)
    key(camera, 0, (0.0, -4.0, 0.8), (0.0, 0.0, 1.0), 0)
    key(camera, LAST_FRAME, (0.0, -3.0, 4.5), (0.0, 0.0, 1.0), 0)
    return camera


def write_poses(cameras: list[bpy.types.Object], path: Path) -> None:
    """Writes each camera's eye, rotation and lens at every frame, with +Y up."""
    with path.open("w", newline="") as file:
        rows = csv.writer(file, lineterminator="\n")
        rows.writerow(["name", "x", "y", "z", "qx", "qy", "qz", "qw", "fov_y"])
        for camera in cameras:
            for frame in range(LAST_FRAME + 1):
                bpy.context.scene.frame_set(frame)
                eye, turn, _ = (TO_Y_UP @ camera.matrix_world).decompose()
                numbers = [*eye, turn.x, turn.y, turn.z, turn.w, camera.data.angle_y]
                rows.writerow([camera.name, *(f"{number:.6f}" for number in numbers)])


def main() -> None:
    """Writes cameras.glb and cameras.csv."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.fps, scene.frame_start, scene.frame_end = FPS, 0, LAST_FRAME
    cameras = [swoop(), crane()]
    add("still", lens_mm=50)
    write_poses(cameras, FOLDER / "cameras.csv")
    bpy.ops.export_scene.gltf(filepath=str(FOLDER / "cameras.glb"), export_cameras=True)


if __name__ == "__main__":
    main()
