// Norms, attention and LSTMs, in float32. convolution.cu describes a tensor.

__device__ float warp_sum(float x) {
    for (int apart = 16; apart; apart /= 2) x += __shfl_xor_sync(~0u, x, apart);
    return x;
}

// Copies `channels` columns. Each row is the one that `table` names, or else row / repeat.
__global__ void gather(const int *count, int times, int plus, const float *x, int channels,
                       int in_width, const int *table, int repeat, float *out, int width) {
    const int at = blockIdx.x * blockDim.x + threadIdx.x, row = at / channels, c = at % channels;
    if (row < *count * times + plus)
        out[row * width + c] = x[(table ? table[row] : row / repeat) * in_width + c];
}

// Sums 32 channels and their squares over a part of the rows. The middle row is subtracted first,
// so that a large mean does not drown the variance.
__global__ void moments(const int *count, int times, int plus, const float *x, int width,
                        float2 *parts) {
    __shared__ float2 sums[8][32];
    const int rows = *count * times + plus, lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    const int c = blockIdx.x * 32 + lane;
    const float middle = x[rows / 2 * width + c];
    float2 sum = {};
#pragma unroll 8
    for (int row = blockIdx.y * 8 + warp; row < rows; row += gridDim.y * 8) {
        const float v = x[row * width + c] - middle;
        sum.x += v, sum.y += v * v;
    }
    sums[warp][lane] = sum;
    __syncthreads();
    if (warp) return;
    for (int other = 1; other < 8; other++)
        sum.x += sums[other][lane].x, sum.y += sums[other][lane].y;
    parts[c * gridDim.y + blockIdx.y] = sum;
}

// Writes a channel's scale and shift from the style. With `parts`, they include an instance norm.
__global__ void adapt(const int *count, int times, int plus, const float *x, int width,
                      const float2 *parts, int part_count, const float *style,
                      const float *weights, const float *bias, float *norm) {
    const int rows = *count * times + plus, c = blockIdx.x, channels = gridDim.x;
    float scale = 0, shift = 0, sum = 0, squares = 0;
    for (int i = threadIdx.x; i < 128; i += 32) {
        scale += style[i] * weights[c * 128 + i];
        shift += style[i] * weights[(channels + c) * 128 + i];
    }
    scale = 1 + (warp_sum(scale) + bias[c]), shift = warp_sum(shift) + bias[channels + c];
    if (parts) {
        for (int i = threadIdx.x; i < part_count; i += 32)
            sum += parts[c * part_count + i].x, squares += parts[c * part_count + i].y;
        const float mean = warp_sum(sum) / rows;
        scale /= sqrtf(fmaxf(warp_sum(squares) / rows - mean * mean, 0) + 1e-5f);
        shift -= scale * (mean + x[rows / 2 * width + c]);
    }
    if (!threadIdx.x) norm[c] = scale, norm[width + c] = shift;
}

// A block for each row, and a thread for each channel.
__global__ void layer_norm(const int *count, int times, int plus, const float *x,
                           const float *norm, float epsilon, float *out) {
    __shared__ float sums[2][32];
    const int width = blockDim.x, c = threadIdx.x, at = blockIdx.x * width + c;
    if (blockIdx.x >= *count * times + plus) return;
    auto mean = [&](float v, float *of_warps) {
        of_warps[c / 32] = warp_sum(v);
        __syncthreads();
        return warp_sum(c % 32 < width / 32 ? of_warps[c % 32] : 0) / width;
    };
    const float v = x[at] - mean(x[at], sums[0]);
    out[at] = v / sqrtf(mean(v * v, sums[1]) + epsilon) * norm[c] + norm[width + c];
}

// A block of 128 threads for each row and head. A row of `x` is its queries, keys and values.
__global__ void attend(const int *count, int times, int plus, const float *x, float *out) {
    __shared__ float scores[MOST_TOKENS], mixed[4][64];
    const int rows = *count * times + plus, width = gridDim.y * 64, row = blockIdx.x;
    const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    if (row >= rows) return;
    x += blockIdx.y * 64;
    const float4 q = ((const float4 *)(x + row * 3 * width))[lane % 16];
#pragma unroll 4
    for (int start = 0; start < rows; start += 8) {
        const int key = start + threadIdx.x / 16;
        const float4 k = ((const float4 *)(x + (min(key, rows - 1) * 3 + 1) * width))[lane % 16];
        float score = q.x * k.x + q.y * k.y + q.z * k.z + q.w * k.w;
        for (int apart = 8; apart; apart /= 2) score += __shfl_xor_sync(~0u, score, apart);
        if (key < rows && lane % 16 == 0) scores[key] = score / 8;
    }
    __syncthreads();
    float top = scores[0], total = 0;
    for (int key = lane; key < rows; key += 32) top = fmaxf(top, scores[key]);
    for (int apart = 16; apart; apart /= 2) top = fmaxf(top, __shfl_xor_sync(~0u, top, apart));
    for (int key = lane; key < rows; key += 32) total += expf(scores[key] - top);
    total = warp_sum(total);
    float2 sum = {};
#pragma unroll 8
    for (int key = warp; key < rows; key += 4) {
        const float2 v = ((const float2 *)(x + (key * 3 + 2) * width))[lane];
        const float weight = expf(scores[key] - top);
        sum.x += weight * v.x, sum.y += weight * v.y;
    }
    mixed[warp][2 * lane] = sum.x, mixed[warp][2 * lane + 1] = sum.y;
    __syncthreads();
    if (const int c = threadIdx.x; c < 64)
        out[row * width + blockIdx.y * 64 + c] =
            (mixed[0][c] + mixed[1][c] + mixed[2][c] + mixed[3][c]) / total;
}

constexpr unsigned UNWRITTEN = ~0u;  // a NaN that no arithmetic gives

__global__ void mark_unwritten(unsigned *out) {
    out[blockIdx.x * blockDim.x + threadIdx.x] = UNWRITTEN;
}

// All steps of a bidirectional LSTM of 256 units. `x` is the input's part of the gates, in ONNX's
// order. A warp keeps one unit's weights in its registers, and 16 blocks make up a direction. They
// keep in step by waiting for each other's values in `out`, which must be marked as unwritten.
__global__ void __launch_bounds__(512)
recur(const int *count, int times, int plus, const float *x, const float *weights,
      volatile unsigned *out) {
    __shared__ float hidden[2][256];
    const int rows = *count * times + plus, lane = threadIdx.x % 32, backward = blockIdx.y;
    const int unit = blockIdx.x * 16 + threadIdx.x / 32, gates = backward * 1024 + unit;
    float own[4][8], cell = 0;
#pragma unroll
    for (int i = 0; i < 32; i++)
        own[i / 8][i % 8] = weights[(gates + i / 8 * 256) * 256 + i % 8 * 32 + lane];
    for (int step = 0; step < rows; step++) {
        const int row = backward ? rows - 1 - step : step, last = backward ? row + 1 : row - 1;
        float given[4], gate[4] = {};
#pragma unroll
        for (int g = 0; g < 4; g++) given[g] = x[row * 2048 + gates + g * 256];
        if (threadIdx.x < 256) {
            unsigned bits = step ? UNWRITTEN : 0;
            for (int tries = 0; bits == UNWRITTEN; tries++) {
                if (tries == 1 << 24) __trap();  // an error is better than a hung card
                bits = out[last * 512 + backward * 256 + threadIdx.x];
            }
            hidden[step % 2][threadIdx.x] = __uint_as_float(bits);
        }
        __syncthreads();
#pragma unroll
        for (int i = 0; i < 32; i++)
            gate[i / 8] += own[i / 8][i % 8] * hidden[step % 2][i % 8 * 32 + lane];
#pragma unroll
        for (int g = 0; g < 4; g++) gate[g] = warp_sum(gate[g]) + given[g];
        auto sigmoid = [](float v) { return __fdividef(1, 1 + __expf(-v)); };
        cell = sigmoid(gate[2]) * cell + sigmoid(gate[0]) * tanhf(gate[3]);
        const float value = sigmoid(gate[1]) * tanhf(cell);
        if (!lane) out[row * 512 + backward * 256 + unit] = __float_as_uint(value);
    }
}
