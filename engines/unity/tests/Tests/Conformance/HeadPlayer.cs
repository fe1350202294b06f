using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;

namespace RigSharp.Tests;

internal sealed class HeadPlayer : IPlayer
{
    private const float NearMeters = 1e-3f, Near = 0.1f * MathF.PI / 180;

    private readonly Case it;
    private readonly Mirror world, mirror;
    private readonly CharacterData character;
    private readonly RigHead head;
    private readonly RigInterests interests;
    private readonly Row[]? poses;
    private byte[] saved = [];

    public HeadPlayer(Case it)
    {
        (this.it, world, mirror, character) = (it, it.Engine.World, it.Engine.Model, it.Engine.Character());
        using var model = new RigModel(it.Engine.Space, character, it.Text("config"));
        Expect.Equal(model.Doubt, null);
        (head, interests) = (new RigHead(model, it.Seed), new RigInterests(it.Engine.Space));
        head.SetPreset(Case.Named<HeadPreset>(it.Fields["preset"]));
        head.SetClassic(it.IsClassic);
        head.SetSettings(it.Text("config"));
        poses = it.Fields["clip"].Length == 0 ? null : Row.Read($"{it.Fields["name"]}.pose.csv");
    }

    public void Dispose()
    {
        head.Dispose();
        interests.Dispose();
    }

    public void Play(int index, Row log, Row baked)
    {
        // With no clip, the head is left to find its own last turn in the pose.
        foreach (int joint in poses == null ? [] : head.Model.Joints)
        {
            head.Pose[joint] = mirror.Of(poses![index].Joint(10 * joint));
        }
        head.Body = new Placement(world.Of(log.Vector("body_")), world.Of(log.Rotation("body_q")) * it.Engine.Stand);
        head.SetMode(log["mode"].Length == 0 ? HeadMode.Steady : Case.Named<HeadMode>(log["mode"]));
        foreach (string[] words in log.Events)
        {
            Command(words)();
        }
        Aim(log);
        Expect.That(head.Step(it.Seconds), "the frame is used");
        CompareJoints(log, baked);
        CompareResults(baked);
        log.IsAllRead();
        baked.IsAllRead();
    }

    private Action Command(string[] words) => words switch
    {
        ["nod"] => head.Nod,
        ["shake"] => head.Shake,
        ["reset"] => head.Reset,
        ["glance", var x, var y, var z, var time] => () => head.Glance(Target.Point(world.Of(Row.Parse(x, y, z))), Row.Parse(time)),
        ["save"] => () => saved = head.Save(),
        ["restore"] => () => head.Restore(saved),
        _ => throw Expect.Failure($"the event {string.Join(' ', words)} is not known"),
    };

    private void Aim(Row log)
    {
        (Vector3 eye, Vector3 look, Vector3 point) = (log.Vector("cam_"), log.Vector("look_"), log.Vector("point_"));
        interests.Set(Interests(log).ToArray());
        head.Interests = log["target"] == "interests" ? interests : null;
        if (head.Interests == null)
        {
            head.LookAt(log["target"] switch
            {
                "camera" => Target.Camera(world.Of(eye), world.Of(look - eye)),
                "point" => Target.Point(world.Of(point)),
                "nothing" => Target.Nothing,
                string other => throw Expect.Failure($"the target {other} is not known"),
            });
        }
        head.SetWeight(log.Number("weight"));
        if (log["lod"] == "1")
        {
            head.Pace(new Viewer { Position = world.Of(eye), Forward = world.Of(look - eye), FovY = MathF.PI / 4, Aspect = 16f / 9 }, it.Seconds);
        }
    }

    private IEnumerable<Interest> Interests(Row log)
    {
        for (ushort id = 1; id <= 3; id++)
        {
            if ((log.OptionalVector($"interest{id}_"), log.Optional($"interest{id}_priority")) is (Vector3 place, float priority))
            {
                yield return new Interest(Target.Point(world.Of(place)).WithId(id), priority);
            }
        }
    }

    /// <summary>The engine's own joints put the eyes and the head where the bake has them.</summary>
    private void CompareJoints(Row log, Row baked)
    {
        (Vector3 eye, Quaternion turn) = (head.Model.EyePoint, Quaternion.Identity);
        for (int joint = head.Model.Head; joint != JointData.NoJoint; joint = character.Joints[joint].Parent)
        {
            Quaternion local = head.Pose[joint].Rotation;
            (eye, turn) = (head.Pose[joint].Position + Vector3.Transform(eye, local), local * turn);
        }
        baked.IsAt("eye_", world.Of(head.Body.Position + Vector3.Transform(eye, (Quaternion)head.Body.Rotation)), NearMeters);
        baked.IsTurned("head_q", log.Rotation("body_q") * mirror.Of(turn), Near);
        foreach (int joint in head.Model.MovedJoints)
        {
            // The head's rotation in the world has taken the plain name.
            string prefix = joint == head.Model.Head ? $"head_{joint}_q" : $"{character.Joints[joint].Name}_q";
            baked.IsTurned(prefix, mirror.Of(head.Pose[joint].Rotation), Near);
        }
    }

    private void CompareResults(Row baked)
    {
        (Gaze gaze, Face face) = (head.GetGaze(), head.Face);
        baked.IsAt("eye_", world.Of(gaze.Eye), NearMeters);
        baked.IsAt("gaze_", world.Of(gaze.Facing), Near);
        baked.IsAt("sight_", world.Of(gaze.Sight), Near);
        baked.Is("reached", gaze.Reached);
        baked.IsNear("blink", face.Blink, 0.01f);
        baked.IsNear("body_turn", face.BodyTurn, 0.01f);
        baked.Is("in_front", face.InFront);
        baked.Is("interest", face.Interest);
        if (it.IsClassic)
        {
            // The original tracker's own figures, which no host gives.
            _ = (baked["goal_pitch"], baked["neck_pitch"]);
        }
    }
}
