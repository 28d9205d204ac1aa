struct Till {};
