// Convolutions and matrix products on tensor cores. They need compute capability 8.0.
//
// A tensor is [rows, width], with time in its rows and a width that is a multiple of 32. Its buffer
// may have spare rows: those in use are `*count * times + plus`.

typedef unsigned short Half;

__device__ Half to_half(float x) {
    Half h;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(h) : "f"(fminf(fmaxf(x, -65504.f), 65504.f)));
    return h;
}

__device__ float to_float(Half h) {
    float x;
    asm("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"(h));
    return x;
}

// Writes a convolution's input as half floats, after a norm and an activation.
//
// `norm` holds a scale and a shift for each channel. The activation is Snake if there is an
// `alpha`, else GELU or a leaky ReLU. `pool` is a depthwise transposed convolution that doubles the
// rows: three taps and a bias for each channel. A `precise` row is written three times: rounded,
// what the rounding lost, and rounded again.
__global__ void activate(const int *count, int times, int plus, const float *x, int channels,
                         int width, const float *norm, const float *alpha, int gelu, float slope,
                         const float4 *pool, int precise, Half *out) {
    const int rows = *count * times + plus, at = (blockIdx.x * blockDim.x + threadIdx.x) * 4;
    const int row = at / width, first = at % width;
    if (row >= (pool ? 2 * rows : rows)) return;
    auto activated = [&](float v, int c) {
        if (norm) v = v * norm[c] + norm[width + c];
        if (alpha) {
            const float sine = __sinf(alpha[c] * v);
            return v + __fdividef(sine * sine, alpha[c]);
        }
        if (gelu) return 0.5f * v * (1 + tanhf(0.7978845834f * (v + 0.044715f * v * v * v)));
        return v > 0 ? v : v * slope;
    };
    const int from = pool ? row / 2 : row;
    const float4 loaded = *(const float4 *)(x + from * width + first);
    const float values[4] = {loaded.x, loaded.y, loaded.z, loaded.w};
    Half high[4], low[4];
#pragma unroll
    for (int i = 0; i < 4; i++) {
        const int c = first + i;
        float v = c < channels ? activated(values[i], c) : 0;
        if (pool && c < channels) {
            v = v * (row % 2 ? pool[c].z : pool[c].y) + pool[c].w;
            if (row % 2 && from + 1 < rows)
                v += pool[c].x * activated(x[(from + 1) * width + c], c);
        }
        high[i] = to_half(v);
        low[i] = to_half(v - to_float(high[i]));
    }
    ushort4 *to = (ushort4 *)(out + row * width * (precise ? 3 : 1) + first);
    *to = make_ushort4(high[0], high[1], high[2], high[3]);
    if (!precise) return;
    to[width / 4] = make_ushort4(low[0], low[1], low[2], low[3]);
    to[width / 2] = make_ushort4(high[0], high[1], high[2], high[3]);
}

// Adds a product of 16 by 16 and 16 by 8 values to the four sums that this thread holds.
__device__ void multiply(float &upper0, float &upper1, float &lower0, float &lower1, unsigned a0,
                         unsigned a1, unsigned a2, unsigned a3, unsigned b0, unsigned b1) {
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
        "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
        : "+f"(upper0), "+f"(upper1), "+f"(lower0), "+f"(lower1)
        : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
}

// out = (convolution * unscale + bias + first + second) * gain. The input is padded with zeros.
//
// A tile is 32 output channels of 8 * GROUPS rows, and a thread holds eight channels of one row in
// each group. A long input has a warp for each tile. A short one has too few tiles to fill a card,
// so SHARES warps divide each tile's sum. `layout.tiled` orders the weights as they are read here.
template <int GROUPS, int SHARES>
__global__ void __launch_bounds__(SHARES > 1 ? 32 * SHARES : 128)
convolve(const int *count, int times, int plus, int in_times, int in_plus,
         const uint4 *__restrict__ x, int chunks, const uint4 *__restrict__ weights, int taps,
         int stride, int dilation, int pad, int width, float unscale, const float *bias,
         const float *first, const float *second, float gain, float *out) {
    const int rows = *count * times + plus, in_rows = *count * in_times + in_plus;
    const int lane = threadIdx.x % 32, warp = threadIdx.x / 32, steps = taps * chunks;
    const int tile = SHARES > 1 ? blockIdx.x : blockIdx.x * 4 + warp, across = width / 32;
    const int top = tile / across * 8 * GROUPS, column = tile % across * 32 + lane % 4 * 8;
    if (top >= rows) return;
    weights += tile % across * steps * 128 + lane;

    float sums[GROUPS][8] = {};
#pragma unroll(SHARES > 1 ? 4 : 2)
    for (int step = SHARES > 1 ? warp : 0; step < steps; step += SHARES) {
        const int tap = step / chunks, chunk = step - tap * chunks;
        uint4 a[GROUPS], b[4];
#pragma unroll
        for (int g = 0; g < GROUPS; g++) {
            const unsigned row = (top + 8 * g + lane / 4) * stride + tap * dilation - pad;
            a[g] = row < in_rows ? x[(row * chunks + chunk) * 4 + lane % 4] : uint4{};
        }
#pragma unroll
        for (int j = 0; j < 4; j++) b[j] = weights[step * 128 + j * 32];
#pragma unroll
        for (int g = 0; g < GROUPS; g += 2)
#pragma unroll
            for (int j = 0; j < 4; j++) {
                float *upper = sums[g] + 2 * j, *lower = sums[g + 1] + 2 * j;
                multiply(upper[0], upper[1], lower[0], lower[1], a[g].x, a[g + 1].x, a[g].y,
                         a[g + 1].y, b[j].x, b[j].y);
                multiply(upper[0], upper[1], lower[0], lower[1], a[g].z, a[g + 1].z, a[g].w,
                         a[g + 1].w, b[j].z, b[j].w);
            }
    }

    auto store = [&](const float *sum, int group) {
        const int row = top + 8 * group + lane / 4;
        if (row >= rows) return;
#pragma unroll
        for (int i = 0; i < 8; i += 4) {
            const int at = row * width + column + i;
            const float4 b = *(const float4 *)(bias + column + i);
            const float4 f = first ? *(const float4 *)(first + at) : float4{};
            const float4 s = second ? *(const float4 *)(second + at) : float4{};
            *(float4 *)(out + at) = make_float4((sum[i] * unscale + b.x + f.x + s.x) * gain,
                                                (sum[i + 1] * unscale + b.y + f.y + s.y) * gain,
                                                (sum[i + 2] * unscale + b.z + f.z + s.z) * gain,
                                                (sum[i + 3] * unscale + b.w + f.w + s.w) * gain);
        }
    };
    if constexpr (SHARES == 1) {
#pragma unroll
        for (int g = 0; g < GROUPS; g++) store(sums[g], g);
    } else {
        __shared__ float shares[SHARES][GROUPS][8][32];
#pragma unroll
        for (int i = 0; i < GROUPS * 8; i++) shares[warp][i / 8][i % 8][lane] = sums[i / 8][i % 8];
        __syncthreads();
        if (warp >= GROUPS) return;
        float total[8] = {};
#pragma unroll
        for (int i = 0; i < SHARES * 8; i++) total[i % 8] += shares[i / 8][warp][i % 8][lane];
        store(total, warp);
    }
}
