// A head's case, measured by the joints that it writes.
#include <stdio.h>
#include <stdlib.h>

#include "conformance.h"
#include "expect.h"

enum { MOST_JOINTS = 50 };
static const float NEAR_M = 1e-3F, NEAR = 0.1F * 3.14159265F / 180;

typedef struct Actor {
    // The joints' names are in it.
    Table table;
    RigJoint joints[MOST_JOINTS];
    RigTransform pose[MOST_JOINTS];
    size_t count;
    RigModel *model;
    RigModelInfo info;
    RigHead *head;
    RigInterests *interests;
} Actor;

// The ten cells from this column on.
static RigTransform read_joint(const Case *it, const Table *table, size_t column) {
    float n[10];
    EXPECT(column + 10 <= table->count);
    for (size_t part = 0; part < 10; part++) {
        n[part] = to_float(table->cells[column + part]);
    }
    RigTransform joint = {{n[0], n[1], n[2]}, {n[3], n[4], n[5], n[6]}, {n[7], n[8], n[9]}};
    return joint_to(it->engine, joint);
}

static void make_actor(Case *it, Actor *actor) {
    Table *table = &actor->table;
    table_open(table, it->folder, "joints", ".csv");
    for (actor->count = 0; table_next(table); actor->count++) {
        EXPECT(actor->count < MOST_JOINTS);
        RigTransform rest = actor->pose[actor->count] = read_joint(it, table, 2);
        int32_t parent = (int32_t)number(table, "parent", "");
        actor->joints[actor->count] = (RigJoint){cell(table, "name", ""), NULL, parent, rest};
    }
    RigCharacter character = {.joints = actor->joints, .joint_count = actor->count};
    size_t size = 0;
    char *config = case_file(it, "config", &size);
    OK(rig_model_create(it->engine->space, &character, config, size, &actor->model));
    OK(rig_model_info(actor->model, &actor->info));
    EXPECT(!actor->info.doubt);
    OK(rig_head_create(actor->model, it->seed, &actor->head));
    OK(rig_head_set_preset(actor->head, cell(it->fields, "preset", "")));
    OK(rig_head_set_classic(actor->head, is(cell(it->fields, "classic", ""), "1")));
    OK(rig_head_set_settings(actor->head, config, size));
    OK(rig_interests_create(it->engine->space, &actor->interests));
    free(config);
}

static void set_interests(Case *it, RigInterests *interests) {
    static const char *const PREFIXES[] = {"interest1_", "interest2_", "interest3_"};
    Table *log = &it->log;
    RigInterest all[3];
    size_t count = 0;
    for (uint16_t id = 1; id <= 3; id++) {
        const char *name = PREFIXES[id - 1];
        if (*cell(log, name, "x") + *cell(log, name, "y") + *cell(log, name, "z") +
                *cell(log, name, "priority") !=
            0) {
            RigTarget target = rig_target_point(point_to(it->engine, vector(log, name)));
            target.id = id;
            all[count++] = (RigInterest){target, number(log, name, "priority"), RIG_NO_OWNER};
        }
    }
    OK(rig_interests_set(interests, all, count));
}

// Says whether it is to choose among the interests.
static bool aim(Case *it, RigHead *head) {
    const Engine *engine = it->engine;
    RigVec3 eye = vector(&it->log, "cam_"), point = point_to(engine, vector(&it->log, "point_"));
    RigVec3 forward = way_to(engine->world, add(vector(&it->log, "look_"), scaled(eye, -1)));
    const char *target = cell(&it->log, "target", "");
    if (is(target, "camera")) {
        OK(rig_head_look_at(head, rig_target_camera(point_to(engine, eye), forward)));
    } else if (is(target, "point")) {
        OK(rig_head_look_at(head, rig_target_point(point)));
    } else if (is(target, "nothing")) {
        OK(rig_head_look_at(head, rig_target_nothing()));
    } else {
        expect_text(&it->log, "target", "interests");
    }
    OK(rig_head_set_weight(head, number(&it->log, "weight", "")));
    return is(target, "interests");
}

static void pace(Case *it, RigHead *head, RigTransform body) {
    RigVec3 eye = vector(&it->log, "cam_");
    RigVec3 forward = way_to(it->engine->world, add(vector(&it->log, "look_"), scaled(eye, -1)));
    RigViewer viewer = {point_to(it->engine, eye), forward, 3.14159265F / 4, 16.0F / 9, 0};
    RigPace needed;
    OK(rig_head_pace(head, &viewer, &body, it->dt, &needed));
}

static void command(Case *it, RigHead *head) {
    static const char *const MODES[] = {"", "idle", "listening", "speaking", "thinking"};
    static uint8_t saved[RIG_HEAD_STATE_BYTES];
    static size_t saved_size;
    size_t mode = 0;
    while (!is(cell(&it->log, "mode", ""), MODES[mode])) {
        EXPECT(++mode <= RIG_THINKING);
    }
    OK(rig_head_set_mode(head, (RigMode)mode));

    const char *words[6];
    for (char *events = cell(&it->log, "events", ""); next_event(&events, words);) {
        if (is(words[0], "nod")) {
            OK(rig_head_nod(head));
        } else if (is(words[0], "shake")) {
            OK(rig_head_shake(head));
        } else if (is(words[0], "reset")) {
            OK(rig_head_reset(head));
        } else if (is(words[0], "glance")) {
            RigVec3 at = {to_float(words[1]), to_float(words[2]), to_float(words[3])};
            OK(rig_head_glance(head, rig_target_point(point_to(it->engine, at)),
                               to_float(words[4])));
        } else if (is(words[0], "save")) {
            OK(rig_head_save(head, saved, sizeof saved, &saved_size));
            note(it, saved, saved_size);
        } else if (is(words[0], "restore")) {
            OK(rig_head_restore(head, saved, saved_size));
        } else {
            FAIL("the event %s is not known", words[0]);
        }
    }
}

static void expect_turn(Table *baked, const char *prefix, RigQuat found) {
    float miss = angle_between(found, rotation(baked, prefix));
    if (!(miss <= NEAR)) {
        FAIL("%s is %g radians off", prefix, miss);
    }
}

// The engine's own joints put the eyes and the head where the bake has them.
static void compare_joints(Case *it, const Actor *actor, RigTransform body) {
    const Engine *engine = it->engine;
    RigQuat head = {0, 0, 0, 1};
    RigVec3 eye = actor->info.eye_point;
    for (int32_t joint = actor->info.head; joint != RIG_NO_JOINT;
         joint = actor->joints[joint].parent) {
        eye = add(actor->pose[joint].position, turned(actor->pose[joint].rotation, eye));
        head = product(actor->pose[joint].rotation, head);
    }
    expect_at(&it->baked, "eye_",
              point_from(engine, add(body.position, turned(body.rotation, eye))), NEAR_M);
    expect_turn(&it->baked, "head_q",
                product(rotation(&it->log, "body_q"), turn_from(engine->model, head)));

    for (size_t place = 0; place < actor->info.moved_count; place++) {
        int32_t joint = actor->info.joints[place];
        char prefix[64];
        if (joint == actor->info.head) {
            // The head's rotation in the world has taken the plain name.
            (void)snprintf(prefix, sizeof prefix, "head_%d_q", (int)joint);
        } else {
            (void)snprintf(prefix, sizeof prefix, "%s_q", actor->joints[joint].name);
        }
        expect_turn(&it->baked, prefix, turn_from(engine->model, actor->pose[joint].rotation));
    }
    note(it, actor->pose, actor->count * sizeof *actor->pose);
}

static void compare_results(Case *it, const RigHead *head) {
    Table *baked = &it->baked;
    RigGaze gaze;
    OK(rig_head_gaze(head, &gaze));
    note(it, &gaze, 3 * sizeof(RigVec3));
    expect_at(baked, "eye_", point_from(it->engine, gaze.eye), NEAR_M);
    EXPECT(distance(way_from(it->engine->world, gaze.gaze), vector(baked, "gaze_")) <= NEAR);
    EXPECT(distance(way_from(it->engine->world, gaze.sight), vector(baked, "sight_")) <= NEAR);
    expect_integer(baked, "reached", gaze.reached);

    RigFace face;
    OK(rig_head_face(head, &face));
    note(it, &face, offsetof(RigFace, in_front));
    expect_near(baked, "blink", face.blink, 0.01F);
    expect_near(baked, "body_turn", face.body_turn, 0.01F);
    expect_integer(baked, "in_front", face.in_front);
    if (face.interest == RIG_NO_INTEREST) {
        expect_text(baked, "interest", "");
    } else {
        expect_integer(baked, "interest", face.interest);
    }
    if (table_has(baked, "goal_pitch")) {
        // The original tracker's own figures, which no host gives.
        (void)cell(baked, "goal_pitch", "");
        (void)cell(baked, "neck_pitch", "");
    }
}

void play_head(Case *it) {
    static Actor actor;
    static Table poses;
    const Engine *engine = it->engine;
    bool has_clip = *cell(it->fields, "clip", "");
    make_actor(it, &actor);
    if (has_clip) {
        table_open(&poses, it->folder, cell(it->fields, "name", ""), ".pose.csv");
    }
    while (next_row(it)) {
        EXPECT(!has_clip || table_next(&poses));
        // With no clip, the head is left to find its own last turn in the pose.
        for (size_t place = 0; has_clip && place < actor.info.joint_count; place++) {
            size_t joint = (size_t)actor.info.joints[place];
            actor.pose[joint] = read_joint(it, &poses, 10 * joint);
        }
        RigQuat turn = product(turn_to(engine->world, rotation(&it->log, "body_q")), engine->stand);
        RigTransform body = {point_to(engine, vector(&it->log, "body_")), turn, {1, 1, 1}};
        RigFigure figure = {.pose = actor.pose, .joint_count = actor.count, .body = body};
        command(it, actor.head);
        set_interests(it, actor.interests);
        figure.interests = aim(it, actor.head) ? actor.interests : NULL;
        if (is(cell(&it->log, "lod", ""), "1")) {
            pace(it, actor.head, body);
        }
        OK(rig_head_step(actor.head, &figure, it->dt));
        compare_joints(it, &actor, body);
        compare_results(it, actor.head);
        table_expect_all_read(&it->log);
        table_expect_all_read(&it->baked);
    }
    if (has_clip) {
        table_close(&poses);
    }
    OK(rig_interests_destroy(actor.interests));
    OK(rig_model_destroy(actor.model));
    OK(rig_head_destroy(actor.head));
    table_close(&actor.table);
}
