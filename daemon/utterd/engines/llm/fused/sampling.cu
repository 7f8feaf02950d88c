// The choice that sampling.py makes, without leaving the device.

// Higher for a higher score, and among equal scores for a lower token.
__device__ unsigned long long bid(float score, unsigned token) {
    const unsigned bits = __float_as_uint(score);
    return (unsigned long long)(bits >> 31 ? ~bits : bits | 1u << 31) << 32 | ~token;
}

// A warp for each token finds its rank, and bids with the noise for that rank. `best` starts at 0.
__global__ void choose(
    const float* logits, int tokens, const float* noise, int top_k, unsigned long long* best
) {
    const int token = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
    if (token >= tokens) return;
    const float own = logits[token];
    int rank = 0;
#pragma unroll 16
    for (int other = lane; other < tokens; other += 32)
        rank += logits[other] > own || (logits[other] == own && other < token);
    for (int distance = 16; distance; distance /= 2) rank += __shfl_xor_sync(0xffffffff, rank, distance);
    if (lane == 0 && rank < top_k) atomicMax(best, bid(own + noise[rank], token));
}

// Copy the chosen token's row of a table.
__global__ void embed(const unsigned long long* best, const float* table, int width, float* row) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    if (column < width) row[column] = table[~(unsigned)*best * width + column];
}
