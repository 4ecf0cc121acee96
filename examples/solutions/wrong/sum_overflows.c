/* Wrong: "all ones" is tested as sum == n, and the sum overflows 32 bits. */
#include <stdio.h>

int main(void) {
    unsigned cases, piles, stones;
    if (scanf("%u", &cases) != 1) return 1;
    for (unsigned number = 1; number <= cases && scanf("%u", &piles) == 1; number++) {
        unsigned nim_sum = 0, sum = 0;
        for (unsigned pile = 0; pile < piles && scanf("%u", &stones) == 1; pile++) {
            nim_sum ^= stones;
            sum += stones;
        }
        int wins = sum == piles ? piles % 2 == 0 : nim_sum != 0;
        printf("Case %u: %s\n", number, wins ? "Alice" : "Bob");
    }
    return 0;
}
