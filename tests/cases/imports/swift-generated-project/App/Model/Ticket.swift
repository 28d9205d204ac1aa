struct Ticket {}
enum Mode {}
struct Harbour {}
