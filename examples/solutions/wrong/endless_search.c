/* Wrong: the search for a row with the xor's top bit never ends when the xor is 0. */
#include <stdio.h>

int main(void) {
    int rows, apples[100];
    while (scanf("%d", &rows) == 1) {
        int nim_sum = 0, big = 0;
        for (int row = 0; row < rows && scanf("%d", apples + row) == 1; row++) {
            nim_sum ^= apples[row];
            big |= apples[row] > 1;
        }
        volatile int row = 0;
        while (big && (apples[row] ^ nim_sum) >= apples[row]) row = (row + 1) % rows;
        puts(big || nim_sum == 0 ? "Yes" : "No");
    }
    return 0;
}
