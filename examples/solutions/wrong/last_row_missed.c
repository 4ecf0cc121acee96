/* Wrong: off by one, so the hundredth row is never seen to be big. */
#include <stdio.h>

int main(void) {
    int rows, apples;
    while (scanf("%d", &rows) == 1) {
        int nim_sum = 0, big = 0;
        for (int row = 1; row <= rows && scanf("%d", &apples) == 1; row++) {
            nim_sum ^= apples;
            big |= row < 100 && apples > 1;
        }
        puts((nim_sum != 0) == big ? "Yes" : "No");
    }
    return 0;
}
