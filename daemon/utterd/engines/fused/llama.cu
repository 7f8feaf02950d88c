// One Llama step, in five kernels a layer. A step is bound by how many kernels it has.
//
// The grid's x is the row of input. Arithmetic is float32, whatever the weights are stored in.
// HEAD_SIZE and OUTPUTS are defined by the caller. No header is included, so none need be installed.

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

__device__ int first_output() { return blockIdx.y * OUTPUTS; }

// Return this block's OUTPUTS results: thread t gets result t. The threads share the inputs.
// The norm is only a factor, so it is summed alongside and applied at the end.
template <class Format>
__device__ float multiply(const Product& product, const float* rows) {
    __shared__ float partial[WARP][OUTPUTS + 1];
    const int chunks = product.inputs / 8;
    float sums[OUTPUTS + 1] = {};
    for (int chunk = threadIdx.x; chunk < chunks; chunk += blockDim.x) {
        // All loads go out before any is used, so that their delays overlap.
        Format weights[OUTPUTS];
        Floats row, gain;
        row.load(rows, nullptr, blockIdx.x * chunks + chunk);
        if (product.gain) gain.load(product.gain, nullptr, chunk);
#pragma unroll
        for (int output = 0; output < OUTPUTS; output++)
            weights[output].load(product.values, product.blocks, (first_output() + output) * chunks + chunk);
        __syncwarp(__activemask());
        float x[8];
        for (int i = 0; i < 8; i++) {
            x[i] = product.gain ? row[i] * gain[i] : row[i];
            sums[OUTPUTS] += row[i] * row[i];
        }
#pragma unroll
        for (int output = 0; output < OUTPUTS; output++) sums[output] += weights[output].dot(x);
    }
#pragma unroll
    for (int output = 0; output <= OUTPUTS; output++) {
        const float sum = sum_of_lanes(sums[output], WARP);
        if (threadIdx.x % WARP == 0) partial[threadIdx.x / WARP][output] = sum;
    }
    __syncthreads();
    if (threadIdx.x >= OUTPUTS) return 0;
    float sum = 0, squares = 0;
#pragma unroll 4
    for (int warp = 0; warp < blockDim.x / WARP; warp++)
        sum += partial[warp][threadIdx.x], squares += partial[warp][OUTPUTS];
    return product.gain ? sum * rsqrtf(squares / product.inputs + product.epsilon) : sum;
}

// results = product, or results += product for a residual.
template <class Format>
__global__ void project(Product product, const float* rows, float* results, int adds) {
    const float value = multiply<Format>(product, rows);
    const int output = first_output() + threadIdx.x;
    if (threadIdx.x >= OUTPUTS || output >= product.outputs) return;
    float& result = results[blockIdx.x * product.outputs + output];
    result = adds ? result + value : value;
}

// The matrix has each output of the gate, and then the same one of the other branch.
template <class Format>
__global__ void gate(Product product, const float* rows, float* results) {
    const float value = multiply<Format>(product, rows), other = __shfl_xor_sync(ALL_LANES, value, 1);
    if (threadIdx.x >= OUTPUTS || threadIdx.x % 2) return;
    results[(blockIdx.x * product.outputs + first_output() + threadIdx.x) / 2] =
        value / (1 + expf(-value)) * other;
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
    Product product, const float* rows, Heads heads, const Cursor* cursor, float* queries
) {
    const int position = cursor->position + blockIdx.x, output = first_output() + threadIdx.x;
    const float2 turn = heads.turns[(position * HEAD_SIZE + output % HEAD_SIZE) / 2];
    float value = multiply<Format>(product, rows);
    const float other = __shfl_xor_sync(ALL_LANES, value, 1);
    if (threadIdx.x >= OUTPUTS) return;
    if (output < heads.query_width + heads.cached_width)
        value = value * turn.x + (output % 2 ? other : -other) * turn.y;
    if (output < heads.query_width)
        queries[blockIdx.x * heads.query_width + output] = value * heads.scale;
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
