/** Web storage that is simply empty where the browser forbids it or it is full. */
function store(area: "localStorage" | "sessionStorage") {
  return {
    get(key: string): string | undefined {
      try {
        return window[area].getItem(`gridwright:${key}`) ?? undefined;
      } catch {
        return undefined;
      }
    },
    set(key: string, value: string): void {
      try {
        window[area].setItem(`gridwright:${key}`, value);
      } catch {
        // The address still holds the state.
      }
    },
  };
}

export const lasting = store("localStorage");
export const thisTab = store("sessionStorage");
