/* Wrong: heaps of up to 10^18 are cut down to 32 bits. */
#include <stdio.h>

int main(void) {
    int rows;
    long long heap;
    while (scanf("%d", &rows) == 1) {
        int nim_sum = 0, big = 0;
        while (rows-- > 0 && scanf("%lld", &heap) == 1) {
            unsigned apples = (unsigned)heap;
            nim_sum ^= apples;
            big |= apples > 1;
        }
        puts((nim_sum != 0) == big ? "Yes" : "No");
    }
    return 0;
}
