// One Llama step, in five kernels a layer. A step is bound by how many kernels it has.
//
// The grid's x runs over the rows of input. Arithmetic is float32, whatever the weights are stored in.
// The caller defines HEAD_SIZE, ROWS and OUTPUTS. No header is included, so none need be installed.

constexpr unsigned ALL_LANES = 0xffffffff;
constexpr int WARP = 32;

// Where the rows of this step go. It lies in device memory, so one recording serves every step.
struct Cursor {
    float* cache;  // [position, layer, keys or values, cached head, HEAD_SIZE]
    long long position;
};

__device__ float from_half(unsigned bits) {
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"((unsigned short)bits));
    return value;
}

// A format loads eight values of a matrix, and multiplies them by eight inputs.

struct Floats {
    float4 a, b;

    __device__ void load(const void* values, const unsigned*, int chunk) {
        a = __ldg((const float4*)values + 2 * chunk), b = __ldg((const float4*)values + 2 * chunk + 1);
    }
    __device__ float operator[](int i) const {
        const float all[8] = {a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w};
        return all[i];
    }
    __device__ float dot(const float* x) const {
        float sum = 0;
        for (int i = 0; i < 8; i++) sum += x[i] * (*this)[i];
        return sum;
    }
};

struct Halves {
    uint4 packed;

    __device__ void load(const void* values, const unsigned*, int chunk) {
        packed = __ldg((const uint4*)values + chunk);
    }
    __device__ float dot(const float* x) const {
        const unsigned pairs[4] = {packed.x, packed.y, packed.z, packed.w};
        float sum = 0;
        for (int i = 0; i < 8; i++) sum += x[i] * from_half(pairs[i / 2] >> 16 * (i % 2));
        return sum;
    }
};

// Four bits a value. Each 32 have a scale and a zero point, as two halves.
struct Nibbles {
    unsigned codes, block;

    __device__ void load(const void* values, const unsigned* blocks, int chunk) {
        codes = __ldg((const unsigned*)values + chunk), block = __ldg(blocks + chunk / 4);
    }
    __device__ float dot(const float* x) const {
        // As the top bits of a float's fraction, a code gives 16 + code. That beats a conversion.
        float sum = 0, inputs = 0;
        for (int i = 0; i < 8; i++) {
            const unsigned moved = 4 * i < 19 ? codes << (19 - 4 * i) : codes >> (4 * i - 19);
            sum += x[i] * __uint_as_float(moved & 15 << 19 | 0x41800000), inputs += x[i];
        }
        return (sum - inputs * (16 + from_half(block >> 16))) * from_half(block);
    }
};

struct Product {
    const void* values;
    const unsigned* blocks;
    const float* gain;  // of an RMS norm before the product, or null for none
    int inputs, outputs;
    float epsilon;
};

__device__ float sum_of_lanes(float value, int lanes) {
    for (int distance = lanes / 2; distance; distance /= 2)
        value += __shfl_xor_sync(ALL_LANES, value, distance);
    return value;
}

// A block has ROWS by OUTPUTS results, one for each of its first threads. There are `count` rows.
__device__ int first_row() { return blockIdx.x * ROWS; }
__device__ int first_output() { return blockIdx.y * OUTPUTS; }
__device__ int own_row() { return first_row() + threadIdx.x / OUTPUTS; }
__device__ int own_output() { return first_output() + threadIdx.x % OUTPUTS; }
__device__ bool has_result(int count) { return threadIdx.x < ROWS * OUTPUTS && own_row() < count; }

// Return this thread's result. The threads share the inputs, and the rows the unpacked weights.
// The norm is only a factor, so it is summed alongside and applied at the end.
template <class Format>
__device__ float multiply(const Product& product, const float* rows, int count) {
    __shared__ float partial[WARP][ROWS][OUTPUTS + 1];
    const int chunks = product.inputs / 8;
    float sums[ROWS][OUTPUTS + 1] = {};
    for (int chunk = threadIdx.x; chunk < chunks; chunk += blockDim.x) {
        // All loads go out before any is used, so that their delays overlap.
        Format weights[OUTPUTS];
        Floats inputs[ROWS], gain;
#pragma unroll
        for (int row = 0; row < ROWS; row++)
            inputs[row].load(rows, nullptr, min(first_row() + row, count - 1) * chunks + chunk);
        if (product.gain) gain.load(product.gain, nullptr, chunk);
#pragma unroll
        for (int output = 0; output < OUTPUTS; output++)
            weights[output].load(product.values, product.blocks, (first_output() + output) * chunks + chunk);
        __syncwarp(__activemask());
        float x[ROWS][8];
#pragma unroll
        for (int row = 0; row < ROWS; row++)
            for (int i = 0; i < 8; i++) {
                x[row][i] = product.gain ? inputs[row][i] * gain[i] : inputs[row][i];
                sums[row][OUTPUTS] += inputs[row][i] * inputs[row][i];
            }
#pragma unroll
        for (int output = 0; output < OUTPUTS; output++)
#pragma unroll
            for (int row = 0; row < ROWS; row++) sums[row][output] += weights[output].dot(x[row]);
    }
#pragma unroll
    for (int row = 0; row < ROWS; row++)
#pragma unroll
        for (int output = 0; output <= OUTPUTS; output++) {
            const float sum = sum_of_lanes(sums[row][output], WARP);
            if (threadIdx.x % WARP == 0) partial[threadIdx.x / WARP][row][output] = sum;
        }
    __syncthreads();
    if (!has_result(count)) return 0;
    float sum = 0, squares = 0;
#pragma unroll 4
    for (int warp = 0; warp < blockDim.x / WARP; warp++) {
        const float* part = partial[warp][threadIdx.x / OUTPUTS];
        sum += part[threadIdx.x % OUTPUTS], squares += part[OUTPUTS];
    }
    return product.gain ? sum * rsqrtf(squares / product.inputs + product.epsilon) : sum;
}

// results = product, or results += product for a residual.
template <class Format>
__global__ void project(Product product, int count, const float* rows, float* results, int adds) {
    const float value = multiply<Format>(product, rows, count);
    if (!has_result(count) || own_output() >= product.outputs) return;
    float& result = results[own_row() * product.outputs + own_output()];
    result = adds ? result + value : value;
}

// The matrix has each output of the gate, and then the same one of the other branch.
template <class Format>
__global__ void gate(Product product, int count, const float* rows, float* results) {
    const float value = multiply<Format>(product, rows, count);
    const float other = __shfl_xor_sync(ALL_LANES, value, 1);
    if (!has_result(count) || own_output() % 2) return;
    results[(own_row() * product.outputs + own_output()) / 2] = value / (1 + expf(-value)) * other;
}

struct Heads {
    const float2* turns;  // [position, HEAD_SIZE / 2] of cosine and sine
    int query_width, cached_width, layer, layers;
    float scale;

    __device__ float* keys(const Cursor& cursor, int position) const {
        return cursor.cache + (position * layers + layer) * 2 * cached_width;
    }
};

// Queries, keys and values. The two values that turn together are next to each other.
template <class Format>
__global__ void project_heads(
    Product product, int count, const float* rows, Heads heads, const Cursor* cursor, float* queries
) {
    const int position = cursor->position + min(own_row(), count - 1), output = own_output();
    const float2 turn = heads.turns[(position * HEAD_SIZE + output % HEAD_SIZE) / 2];
    float value = multiply<Format>(product, rows, count);
    const float other = __shfl_xor_sync(ALL_LANES, value, 1);
    if (!has_result(count)) return;
    if (output < heads.query_width + heads.cached_width)
        value = value * turn.x + (output % 2 ? other : -other) * turn.y;
    if (output < heads.query_width)
        queries[own_row() * heads.query_width + output] = value * heads.scale;
    else
        heads.keys(*cursor, position)[output - heads.query_width] = value;
}

// A block for each head. Teams of threads share the positions, each with a running softmax.
__global__ void attend(const float* queries, Heads heads, const Cursor* cursor, float* results) {
    constexpr int LANES = HEAD_SIZE / 4, MOST_TEAMS = 1024 / LANES;
    __shared__ float peaks[MOST_TEAMS], totals[MOST_TEAMS];
    __shared__ float4 mixes[MOST_TEAMS][LANES];
    const int lane = threadIdx.x % LANES, team = threadIdx.x / LANES, teams = blockDim.x / LANES;
    const int start = blockIdx.x * heads.query_width + blockIdx.y * HEAD_SIZE;
    const int cached = blockIdx.y / (heads.query_width / heads.cached_width) * HEAD_SIZE;
    const Cursor at = *cursor;
    const int last = at.position + blockIdx.x;
    const float4 q = ((const float4*)(queries + start))[lane];
    float peak = -1e30f, total = 0;
    float4 mix = {};
#pragma unroll 4
    for (int base = 0; base <= last; base += teams) {
        const float* key = heads.keys(at, min(base + team, last)) + cached;
        const float4 k = ((const float4*)key)[lane], v = ((const float4*)(key + heads.cached_width))[lane];
        const float score = sum_of_lanes(q.x * k.x + q.y * k.y + q.z * k.z + q.w * k.w, LANES);
        const float higher = fmaxf(peak, score), old = expf(peak - higher);
        const float weight = base + team <= last ? expf(score - higher) : 0;
        mix = {mix.x * old + v.x * weight, mix.y * old + v.y * weight,
               mix.z * old + v.z * weight, mix.w * old + v.w * weight};
        peak = higher, total = total * old + weight;
    }
    peaks[team] = peak, totals[team] = total, mixes[team][lane] = mix;
    __syncthreads();
    if (threadIdx.x >= HEAD_SIZE) return;
    const int used = min(teams, last + 1);
    float sum = 0, whole = 0;
    for (int each = 0; each < used; each++) peak = fmaxf(peak, peaks[each]);
    for (int each = 0; each < used; each++) {
        const float share = expf(peaks[each] - peak);
        sum += share * ((const float*)mixes[each])[threadIdx.x], whole += share * totals[each];
    }
    results[start + threadIdx.x] = sum / whole;
}
