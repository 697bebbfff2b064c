// Postponed items all share the type last shown, so one queue holds them.
#include <cstdio>
#include <queue>

int main() {
    int items, types, lastType = -1;
    if (scanf("%d %d", &items, &types) != 2) return 1;
    std::queue<int> postponed;
    for (int item = 0, type; item < items && scanf("%d", &type) == 1; item++) {
        if (type == lastType) {
            postponed.push(item);
            continue;
        }
        printf(item ? " %d" : "%d", item);
        if (postponed.empty()) {
            lastType = type;
        } else {
            printf(" %d", postponed.front());
            postponed.pop();
        }
    }
    puts("");
}
