"""What several tests share: kits of records and users, and servers on loopback."""
