// The actions that this seat has tapped and the server has not yet accepted.
// They are kept in the browser's storage, so a reload or a sleep loses none, and each has an id, so
// sending one again doubles nothing.

export class Outbox {
  #key;

  constructor(seat) {
    this.#key = `harpoon-annex outbox ${seat}`;
  }

  get items() {
    return JSON.parse(localStorage.getItem(this.#key) ?? "[]");
  }

  #store(items) {
    localStorage.setItem(this.#key, JSON.stringify(items));
  }

  add(action, about) {
    // `crypto.randomUUID` is missing on a club's plain HTTP.
    const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
    this.#store([...this.items, { action: { ...action, id }, ...about }]);
  }

  replace(changed) {
    this.#store(this.items.map((item) => (item.action.id === changed.action.id ? changed : item)));
  }

  remove(done) {
    this.#store(this.items.filter((item) => item.action.id !== done.action.id));
  }
}
