// The built-in character, made into a VRM.

import { edited } from './support.js';

const LIMBS = ['UpperLeg', 'LowerLeg', 'Foot', 'UpperArm', 'LowerArm', 'Hand', 'Eye'];
const NAMES = ['thigh', 'shin', 'foot', 'upper_arm', 'forearm', 'hand', 'eye'];
const OUTPUTS = { HorizontalInner: 8, HorizontalOuter: 12, VerticalUp: 10, VerticalDown: 10 };

/** Its blink has a weight of 0.8, and with `isTinted` changes a material too. */
export function vrmOf(version: 0 | 1, isTinted = false): Uint8Array {
  return edited((json) => {
    const node = (name: string): number => json.nodes.findIndex((it) => it.name === name);
    const bones = [
      ...['hips', 'spine', 'chest', 'neck', 'head'].map((bone) => ({ bone, node: node(bone) })),
      ...['left', 'right'].flatMap((side) =>
        LIMBS.map((limb, at) => ({ bone: side + limb, node: node(`${side}_${NAMES[at]}`) })),
      ),
    ];
    const face = json.nodes.findIndex((it) => it.mesh !== undefined);
    const ranges = (prefix: string, input: string, output: string): object =>
      Object.fromEntries(
        Object.entries(OUTPUTS).map(([name, to]) => [prefix + name, { [input]: 90, [output]: to }]),
      );
    const tints = isTinted ? [{ material: 0 }] : [];
    const binds = [{ mesh: json.nodes[face].mesh, index: 0, weight: 80 }];
    const old = {
      humanoid: { humanBones: bones },
      firstPerson: { lookAtTypeName: 'Bone', ...ranges('lookAt', 'xRange', 'yRange') },
      blendShapeMaster: {
        blendShapeGroups: [{ presetName: 'blink', binds, materialValues: tints }],
      },
    };
    const morphTargetBinds = [{ node: face, index: 0, weight: 0.8 }];
    const current = {
      specVersion: '1.0',
      meta: { name: 'test', authors: ['test'], licenseUrl: 'https://vrm.dev/licenses/1.0/' },
      humanoid: { humanBones: Object.fromEntries(bones.map((it) => [it.bone, it])) },
      lookAt: { type: 'bone', ...ranges('rangeMap', 'inputMaxValue', 'outputScale') },
      expressions: { preset: { blink: { morphTargetBinds, materialColorBinds: tints } } },
    };
    const extensions = version === 0 ? { VRM: old } : { VRMC_vrm: current };
    Object.assign(json, { extensions, extensionsUsed: Object.keys(extensions) });
  });
}
