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

/** A VRM 1.0 with two more morph targets: the second is a smile that blocks blinks, and the third looks left. */
export function expressiveVrm(): Uint8Array {
  return edited((json) => {
    const { meshes, extensions } = json as unknown as {
      meshes: { primitives: { targets: object[] }[]; weights?: number[]; extras?: object }[];
      extensions: { VRMC_vrm: { lookAt: object; expressions: { preset: object } } };
    };
    const node = json.nodes.findIndex((it) => it.mesh !== undefined);
    const mesh = meshes[json.nodes[node].mesh ?? 0];
    for (const { targets } of mesh.primitives) targets.push(targets[0], targets[0]);
    [mesh.weights, mesh.extras] = [[0, 0, 0], {}];
    const vrm = extensions.VRMC_vrm;
    const range = { inputMaxValue: 90, outputScale: 0.6 };
    vrm.lookAt = { type: 'expression', rangeMapHorizontalOuter: range };
    Object.assign(vrm.expressions.preset, {
      happy: { morphTargetBinds: [{ node, index: 1, weight: 1 }], overrideBlink: 'block' },
      lookLeft: { morphTargetBinds: [{ node, index: 2, weight: 1 }] },
    });
  }, vrmOf(1));
}
