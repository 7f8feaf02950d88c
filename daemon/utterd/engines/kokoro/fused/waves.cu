// The harmonic source, its spectrum, and the inverse STFT. Each tensor here has a width of 32.

constexpr int HARMONICS = 9, FRAME = 300, SIZE = 20, HOP = 5, BINS = 11;

// The phase of each harmonic at each frame. One thread sums each, to round as the stock graph does.
__global__ void sum_phases(const int *count, int times, int plus, const float *__restrict__ pitch,
                           float *__restrict__ phases) {
    const int frames = *count * times + plus;
    float turns = 0;
#pragma unroll 16
    for (int frame = 0; frame < frames; frame++) {
        const float step = pitch[frame * 32] * (threadIdx.x + 1) / 24000;
        turns += step - floorf(step);
        phases[frame * HARMONICS + threadIdx.x] = turns * 2 * 3.14159265f * FRAME;
    }
}

// The source, less the constant that it is in unvoiced frames. `mix` is nine weights and a bias.
__global__ void excite(const int *count, int times, int plus, const float *pitch,
                       const float *phases, const float *mix, float *wave) {
    const int frames = *count * times + plus, at = blockIdx.x * blockDim.x + threadIdx.x;
    if (at >= frames * FRAME) return;
    const float place = fminf(fmaxf((at + 0.5f) / FRAME - 0.5f, 0), frames - 1);
    const int before = place, after = min(before + 1, frames - 1);
    const float share = place - before;
    float sum = 0;
    for (int h = 0; h < HARMONICS; h++)
        sum += mix[h] * 0.1f * sinf(__fmul_rn(1 - share, phases[before * HARMONICS + h]) +
                                    __fmul_rn(share, phases[after * HARMONICS + h]));
    const bool voiced = pitch[at / FRAME * 32] > 10;
    wave[at] = voiced ? tanhf(sum + mix[HARMONICS]) - tanhf(mix[HARMONICS]) : 0;
}

// Magnitudes and then phases, as `QuickSpectrum` computes them and from its tables.
__global__ void transform(const int *count, int times, int plus, const float *wave,
                          const float *basis, const float *of_constant, float *out) {
    const int rows = *count * times + plus, at = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = at / BINS, bin = at % BINS, last = (rows - 1) * HOP - 1;
    if (row >= rows) return;
    float real = 0, imaginary = 0;
    for (int i = 0; i < SIZE; i++) {
        const float v = wave[last - abs(last - abs(row * HOP + i - SIZE / 2))];  // reflected
        real += v * basis[bin * SIZE + i], imaginary += v * basis[(BINS + bin) * SIZE + i];
    }
    real += of_constant[bin], imaginary += of_constant[BINS + bin];
    out[row * 32 + bin] = sqrtf(real * real + imaginary * imaginary);
    out[row * 32 + BINS + bin] = atan2f(imaginary, real);
}

// A row of `x` is the logarithms of magnitudes, and then values whose sines are the phases.
__global__ void invert(const int *count, int times, int plus, const float *x, const float *basis,
                       float *audio) {
    const int rows = *count * times + plus, at = blockIdx.x * blockDim.x + threadIdx.x;
    if (at >= (rows - 1) * HOP) return;
    float sum = 0;
    for (int i = at % HOP; i < SIZE; i += HOP) {
        const int row = (at + SIZE / 2 - i) / HOP;
        if (row < 0 || row >= rows) continue;
        for (int bin = 0; bin < BINS; bin++) {
            const float phase = sinf(x[row * 32 + BINS + bin]);
            sum += __expf(x[row * 32 + bin]) * (__cosf(phase) * basis[bin * SIZE + i] +
                                                __sinf(phase) * basis[(BINS + bin) * SIZE + i]);
        }
    }
    audio[at] = sum;
}
