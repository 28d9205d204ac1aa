class Ticket {}
