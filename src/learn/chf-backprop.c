/* Every array here has a row for each unit and a column for each decision, so that the kernels'
 * vectors run along decisions and never need a sum across their lanes. */
#include "learn/chf-backprop.h"

#include "learn/chf-policy-private.h"

#include <string.h>

#define STRIDE CHF_BACKPROP_ROWS

typedef struct {
    guint first, n_options; /* among the outputs */
    guint32 allowed[2][STRIDE];
    gint32 options[STRIDE]; /* -1 where it was not used */
    float entropy[STRIDE];
} Head;

struct ChfBackprop {
    const ChfPolicy *policy;
    const ChfKernels *kernels;
    Layer layers[N_LAYERS];
    guint n, columns;           /* the decisions in hand, and that padded */
    float *units[N_LAYERS + 1]; /* each layer's inputs over a row of ones, and then the outputs */
    float *slopes[N_LAYERS];    /* by each layer's outputs */
    float *turned;              /* one of those, with a row for each decision */
    float *chances;
    Head heads[CHF_MAX_HEADS + 1]; /* the belief comes last */
    ChfTerms terms;
};

static void put_ones(ChfBackprop *self, guint layer) {
    float *row = self->units[layer] + self->layers[layer].n_in * STRIDE;
    for (guint i = 0; i < STRIDE; i++) {
        row[i] = 1;
    }
}

ChfBackprop *chf_backprop_new(const ChfPolicy *policy) {
    const ChfPolicyShape *shape = &policy->shape;
    ChfBackprop *self = g_new0(ChfBackprop, 1);
    self->policy = policy;
    self->kernels = chf_kernels();
    chf_policy_lay_out(shape, policy->n_hidden, self->layers);
    for (guint l = 0; l < N_LAYERS; l++) {
        const Layer *layer = &self->layers[l];
        self->units[l] = chf_floats_new(chf_pad(layer->n_in + 1) * STRIDE);
        self->slopes[l] = chf_floats_new(layer->stride * STRIDE);
        put_ones(self, l);
    }
    guint n_outputs = self->layers[N_LAYERS - 1].stride;
    self->units[N_LAYERS] = chf_floats_new(n_outputs * STRIDE);
    self->chances = chf_floats_new(n_outputs * STRIDE);
    self->turned = chf_floats_new(MAX(n_outputs, self->layers[0].stride) * STRIDE);
    for (guint h = 0, first = 0; h <= shape->n_heads; first += self->heads[h++].n_options) {
        self->heads[h].first = first;
        self->heads[h].n_options = h < shape->n_heads ? shape->n_options[h] : shape->n_beliefs;
    }
    memset(self->heads[shape->n_heads].allowed, 0xff, sizeof self->heads->allowed);
    return self;
}

void chf_backprop_free(ChfBackprop *self) {
    if (self == NULL) {
        return;
    }
    for (guint l = 0; l < N_LAYERS; l++) {
        g_aligned_free(self->units[l]);
        g_aligned_free(self->slopes[l]);
    }
    g_aligned_free(self->units[N_LAYERS]);
    g_aligned_free(self->chances);
    g_aligned_free(self->turned);
    g_free(self);
}

static ChfHead head_at(ChfBackprop *self, guint h) {
    Head *head = &self->heads[h];
    return (ChfHead){head->n_options,
                     self->columns,
                     STRIDE,
                     {head->allowed[0], head->allowed[1]},
                     self->units[N_LAYERS] + head->first * STRIDE,
                     self->chances + head->first * STRIDE,
                     head->entropy};
}

static float log_chance_at(const ChfBackprop *self, guint h, guint option, guint column) {
    return self->units[N_LAYERS][(self->heads[h].first + option) * STRIDE + column];
}

/* A head that had no say made no difference, whatever `used` says. */
static gboolean is_used(const ChfBackprop *self, guint h, guint column, guint used) {
    const Head *head = &self->heads[h];
    return (used >> h & 1) && (head->allowed[0][column] | head->allowed[1][column]) != 0;
}

static gsize value_offset(const ChfBackprop *self) {
    return (self->layers[N_LAYERS - 1].n_out - 1) * STRIDE;
}

static void take_sights(ChfBackprop *self, const ChfExample *const *examples, guint n) {
    const ChfPolicyShape *shape = &self->policy->shape;
    self->n = n;
    self->columns = chf_pad(n);
    for (guint i = 0; i < n; i += CHF_WIDEST) {
        const float *rows[CHF_WIDEST];
        for (guint j = 0; j < CHF_WIDEST; j++) {
            rows[j] = examples[MIN(i + j, n - 1)]->sight.inputs;
        }
        self->kernels->turn(rows, chf_pad(shape->n_inputs), self->units[0] + i, STRIDE);
    }
    put_ones(self, 0); /* the padding of the inputs may have covered them */
    for (guint h = 0; h < shape->n_heads; h++) {
        for (guint i = 0; i < n; i++) {
            guint64 allowed = examples[i]->sight.allowed[h];
            self->heads[h].allowed[0][i] = (guint32)allowed;
            self->heads[h].allowed[1][i] = (guint32)(allowed >> 32);
        }
    }
}

static void find_chances(ChfBackprop *self, const ChfExample *const *examples, guint n) {
    take_sights(self, examples, n);
    for (guint l = 0; l < N_LAYERS; l++) {
        const Layer *layer = &self->layers[l];
        float *out = self->units[l + 1];
        self->kernels->multiply(&(ChfProduct){out, self->policy->padded + layer->offset,
                                              self->units[l], layer->n_out, self->columns,
                                              layer->n_in + 1, STRIDE, STRIDE, 1, layer->stride});
        for (guint j = 0; l + 1 < N_LAYERS && j < layer->n_out; j++) {
            self->kernels->tanh(out + j * STRIDE, self->columns);
        }
    }
    for (guint h = 0; h <= self->policy->shape.n_heads; h++) {
        ChfHead head = head_at(self, h);
        self->kernels->softmax(&head);
    }
    memcpy(self->terms.value, self->units[N_LAYERS] + value_offset(self), n * sizeof(float));
}

const ChfTerms *chf_backprop_forward(ChfBackprop *self, const ChfExample *const *examples,
                                     guint n) {
    g_return_val_if_fail(n >= 1 && n <= CHF_BACKPROP_ROWS, NULL);
    find_chances(self, examples, n);
    guint n_heads = self->policy->shape.n_heads;
    Head *belief = &self->heads[n_heads];
    for (guint i = 0; i < n; i++) {
        const ChfExample *example = examples[i];
        float entropy = 0;
        for (guint h = 0; h < n_heads; h++) {
            self->heads[h].options[i] =
                is_used(self, h, i, example->used) ? example->options[h] : -1;
            entropy += self->heads[h].entropy[i];
        }
        gboolean is_told = (guint)example->truth < belief->n_options;
        belief->options[i] = is_told ? example->truth : -1;
        self->terms.entropy[i] = entropy;
        self->terms.log_chance[i] =
            chf_backprop_log_chance(self, i, example->options, example->used);
        self->terms.belief_loss[i] = is_told ? -log_chance_at(self, n_heads, example->truth, i) : 0;
    }
    return &self->terms;
}

static void find_output_slopes(ChfBackprop *self, const ChfTerms *slopes) {
    static const float zeros[STRIDE];
    float *outputs = self->slopes[N_LAYERS - 1];
    guint n_heads = self->policy->shape.n_heads;
    for (guint h = 0; h <= n_heads; h++) {
        const gint32 *options = self->heads[h].options;
        float by_log[STRIDE];
        for (guint i = 0; i < STRIDE; i++) {
            float slope = h < n_heads ? slopes->log_chance[i] : -slopes->belief_loss[i];
            by_log[i] = options[i] >= 0 ? slope : 0;
        }
        ChfHead head = head_at(self, h);
        self->kernels->softmax_back(&head, options, by_log, h < n_heads ? slopes->entropy : zeros,
                                    outputs + self->heads[h].first * STRIDE);
    }
    memcpy(outputs + value_offset(self), slopes->value, sizeof slopes->value);
}

void chf_backprop_backward(ChfBackprop *self, const ChfTerms *slopes, float *gradient) {
    find_output_slopes(self, slopes);
    for (guint l = N_LAYERS; l-- > 0;) {
        const Layer *layer = &self->layers[l];
        const float *by_output = self->slopes[l];
        for (guint j = 0; j < layer->stride; j += CHF_WIDEST) {
            const float *rows[CHF_WIDEST];
            for (guint k = 0; k < CHF_WIDEST; k++) {
                rows[k] = by_output + (j + k) * STRIDE;
            }
            self->kernels->turn(rows, self->columns, self->turned + j, layer->stride);
        }
        self->kernels->multiply(&(ChfProduct){
            gradient + layer->offset, self->units[l], self->turned, layer->n_in + 1, layer->stride,
            self->n, layer->stride, layer->stride, STRIDE, 1, .adds = TRUE});
        if (l > 0) {
            self->kernels->multiply(&(ChfProduct){
                self->slopes[l - 1], self->policy->padded + layer->offset, by_output, layer->n_in,
                self->columns, layer->n_out, STRIDE, STRIDE, layer->stride, 1});
            self->kernels->tanh_back(self->slopes[l - 1], self->units[l], layer->n_in * STRIDE);
        }
    }
}

const ChfTerms *chf_backprop_act(ChfBackprop *self, const ChfExample *const *examples,
                                 const ChfStream *streams, guint n, ChfAct *acts) {
    g_return_val_if_fail(n >= 1 && n <= CHF_BACKPROP_ROWS, NULL);
    find_chances(self, examples, n);
    guint n_heads = self->policy->shape.n_heads;
    for (guint h = 0; h < n_heads; h++) {
        float units[STRIDE] = {0};
        for (guint i = 0; i < n; i++) {
            units[i] = unit_for_head(streams[i], h);
        }
        ChfHead head = head_at(self, h);
        self->kernels->draw(&head, units, self->heads[h].options);
    }
    const Head *belief = &self->heads[n_heads];
    for (guint i = 0; i < n; i++) {
        memset(acts[i].options, 0, sizeof acts[i].options);
        for (guint h = 0; h < n_heads; h++) {
            acts[i].options[h] = (guint8)self->heads[h].options[i];
        }
        for (guint o = 0; o < belief->n_options; o++) {
            acts[i].belief[o] = self->chances[(belief->first + o) * STRIDE + i];
        }
    }
    return &self->terms;
}

float chf_backprop_log_chance(const ChfBackprop *self, guint row, const guint8 *options,
                              guint used) {
    float sum = 0;
    for (guint h = 0; h < self->policy->shape.n_heads; h++) {
        if (is_used(self, h, row, used)) {
            sum += log_chance_at(self, h, options[h], row);
        }
    }
    return sum;
}
