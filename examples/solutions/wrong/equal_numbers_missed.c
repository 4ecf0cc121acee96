/* Wrong for POJ 2348: a player who gets two equal numbers also wins at once. */
#include <stdio.h>

static int wins(long long a, long long b) {
    long long low = a < b ? a : b, high = a + b - low;
    return high >= 2 * low || !wins(low, high - low);
}

int main(void) {
    long long a, b;
    while (scanf("%lld %lld", &a, &b) == 2 && a)
        puts(wins(a, b) ? "Stan wins" : "Ollie wins");
    return 0;
}
