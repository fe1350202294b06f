// Prints babylon.csv: where Babylon.js draws points, for cameras given in its own space.
// With the babylonjs package installed: node record_babylon.mjs
import BABYLON from "babylonjs";

const { FreeCamera, Logger, Matrix, NullEngine, Quaternion, Scene, Vector3, Viewport } = BABYLON;

/** @type {[number, number]} */
const [width, height] = [1280, 720];
Logger.LogLevels = Logger.NoneLogLevel;
const scene = new Scene(new NullEngine({ renderWidth: width, renderHeight: height }));

/** @type {(index: number) => number[]} */
function row(index) {
  const camera = new FreeCamera("camera", new Vector3(3 - index, 1 + index / 4, index - 5), scene);
  camera.rotationQuaternion = Quaternion.RotationYawPitchRoll(index * 0.9, 0.5 - index / 8, index / 9);
  camera.fov = 0.6 + index / 16;
  const view = camera.getViewMatrix(true);
  const point = camera.position.add(camera.getDirection(new Vector3(1 - index / 3, 0.7, 6)));
  const toClip = view.multiply(camera.getProjectionMatrix(true));
  const pixel = Vector3.Project(point, Matrix.Identity(), toClip, new Viewport(0, 0, width, height));
  const pose = [...camera.position.asArray(), ...camera.rotationQuaternion.asArray()];
  return [...pose, camera.fov, ...point.asArray(), pixel.x, pixel.y];
}

console.log("x,y,z,qx,qy,qz,qw,fov,point_x,point_y,point_z,pixel_x,pixel_y");
for (let index = 0; index < 8; index++) {
  console.log(row(index).map((value) => value.toFixed(6)).join());
}
