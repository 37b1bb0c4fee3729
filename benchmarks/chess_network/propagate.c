/* The network's forward and backward passes, for training.py, which defines the names in capitals.
 * A position has at most 32 of the 768 inputs, so loops over its men beat matrix products. */
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define BLOCK 128 /* neurons whose sums fit in the processor's registers */

typedef struct {
    float rows[768][WIDTH]; /* by input: 64 * (6 * is_enemy + kind - 1) + square */
    float worths[768];
    float outputs[STAGES][2][WIDTH];
    float biases[STAGES];
} Layers;

typedef struct __attribute__((packed)) { /* POSITION in positions.py */
    uint64_t black, ones, twos, fours;
    bool black_to_move;
    int16_t score;
} Position;

/* List the inputs of one side's view, and return how many there are. */
static int list_inputs(const Position *p, bool is_black, int *inputs) {
    uint64_t own = is_black ? p->black : ~p->black;
    bool is_swapped = own & p->twos & p->fours & 0xF0F0F0F0F0F0F0F0;
    int count = 0, turn = 56 * is_black + 7 * is_swapped;
    for (uint64_t men = p->ones | p->twos | p->fours; men && count < 32; men &= men - 1) {
        int at = __builtin_ctzll(men);
        int kind = (p->ones >> at & 1) + 2 * (p->twos >> at & 1) + 4 * (p->fours >> at & 1);
        inputs[count++] = 64 * (6 * !(own >> at & 1) + kind - 1) + (at ^ turn);
    }
    return count;
}

/* Fill in a view's clipped sums, and return their squares as `outputs` weighs them. */
static float forward(const Layers *layers, const int *inputs, int men, const float *outputs,
                     float *restrict active) {
    for (int start = 0; start < WIDTH; start += BLOCK) {
        float sums[BLOCK] = {0};
        for (int man = 0; man < men; man++)
            for (int n = 0; n < BLOCK; n++) sums[n] += layers->rows[inputs[man]][start + n];
        for (int n = 0; n < BLOCK; n++) active[start + n] = fminf(fmaxf(sums[n], 0), 1);
    }
    float total = 0;
    for (int n = 0; n < WIDTH; n++) total += active[n] * active[n] * outputs[n];
    return total;
}

static void backward(Layers *restrict gradient, const int *inputs, int men, const float *outputs,
                     const float *active, float error) {
    for (int start = 0; start < WIDTH; start += BLOCK) {
        float slopes[BLOCK];
        for (int n = 0; n < BLOCK; n++)
            slopes[n] = 2 * error * outputs[start + n] * active[start + n] * (active[start + n] < 1);
        for (int man = 0; man < men; man++)
            for (int n = 0; n < BLOCK; n++) gradient->rows[inputs[man]][start + n] += slopes[n];
    }
}

/* Give each position's centipawns for the side to move. To `gradient`, unless it is null, add that
 * of the squared error in winning chances, but for a factor. */
void propagate(const Position *positions, long count, const Layers *layers, float *centipawns,
               Layers *restrict gradient) {
    for (const Position *p = positions; p < positions + count; p++) {
        _Alignas(64) float active[2][WIDTH];
        int inputs[2][32];
        list_inputs(p, p->black_to_move, inputs[0]);
        int men = list_inputs(p, !p->black_to_move, inputs[1]), stage = (men - 1) / 4;
        float total = layers->biases[stage];
        for (int view = 0; view < 2; view++)
            total += forward(layers, inputs[view], men, layers->outputs[stage][view], active[view]);
        for (int man = 0; man < men; man++)
            total += layers->worths[inputs[0][man]] - layers->worths[inputs[1][man]];
        *centipawns++ = OUTPUT * total;
        if (!gradient) continue;

        float ours = 1 / (1 + expf(-SLOPE * OUTPUT * total));
        float label = 1 / (1 + expf(p->black_to_move ? SLOPE * p->score : -SLOPE * p->score));
        float error = (ours - label) * ours * (1 - ours);
        gradient->biases[stage] += error;
        for (int view = 0; view < 2; view++) {
            for (int man = 0; man < men; man++)
                gradient->worths[inputs[view][man]] += view ? -error : error;
            for (int n = 0; n < WIDTH; n++)
                gradient->outputs[stage][view][n] += error * active[view][n] * active[view][n];
            backward(gradient, inputs[view], men, layers->outputs[stage][view], active[view], error);
        }
    }
}
