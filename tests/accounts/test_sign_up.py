from tests.support.client import Client, ok


def test_a_new_account_can_sign_in_and_read_itself(anybody, work, mailoutbox):
    body = {"username": "al", "password": "password", "email": "al@example.com"}
    made = ok(anybody.post("/accounts", json=body), 201)
    signed_in = ok(anybody.post("/tokens", json={"username": " AL ", "password": "password"}), 201)
    assert ok(Client(signed_in["token"]).get("/me")) == made["account"]
    work.drain()
    assert [message.to for message in mailoutbox] == [["al@example.com"]]


def test_a_guest_upgrades_in_place(anybody):
    made = ok(anybody.post("/guests", headers={"Idempotency-Key": "k"}), 201)
    assert ok(anybody.post("/guests", headers={"Idempotency-Key": "k"}), 201) == made
    me = ok(Client(made["token"]).patch("/me", json={"username": "al", "password": "password"}))
    assert me == made["account"] | {"username": "al", "guest": False}
