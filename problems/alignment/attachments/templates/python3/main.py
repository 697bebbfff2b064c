p_h, p_d, p_i, p_ss, p_st, mu_s, sigma_s, mu_t, sigma_t = map(float, input().split())
n_s, n_t = map(int, input().split())
source = list(map(int, input().split()))
target = list(map(int, input().split()))
j, k = map(int, input().split())

# Your code here. The pair asked about is source[j - 1] and target[k - 1]. NumPy is available.
probability = 0.0

print(f"{probability:.9f}")
