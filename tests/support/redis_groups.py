"""Real Sentinel and Cluster set-ups, with their faults. The methods block: in a loop, use a thread."""

from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from tests.support.redis_servers import RedisServer, free_port, wait_until

SLOTS = 16384
QUICK_REPLICATION = ("--repl-diskless-sync-delay", "0")


class _Group:
    """Servers that run inside `with`. `config` goes to each of those that hold data."""

    def __init__(self, folder: Path, *config: str):
        self.folder = folder
        self.config = (*QUICK_REPLICATION, *config)
        self.servers = []

    def __enter__(self):
        with ExitStack() as self._running:
            self._start()
            self._running = self._running.pop_all()
        return self

    def __exit__(self, *_):
        self._running.close()

    def _run(self, server):
        return self._running.enter_context(server)

    def _server_on(self, port):
        return next(server for server in self.servers if server.port == int(port))


class Sentinel(RedisServer):
    """`config` is the lines of its file."""

    def command(self):
        settings = self.folder / "sentinel.conf"
        if not settings.exists():  # a Sentinel keeps its state in this file
            settings.write_text("\n".join(self.config))
        return [self.program(), str(settings), "--sentinel", "--bind", "127.0.0.1", "--port", str(self.port)]


class RedisSentinels(_Group):
    """A primary and its replicas (`servers`), watched by `sentinels`."""

    name = "cards"

    def __init__(self, folder: Path, *config: str, replicas=1, sentinels=3, down_after_ms=1000):
        super().__init__(folder, *config)
        self._replicas, self._count = replicas, sentinels
        self._down_after_ms = down_after_ms

    @property
    def url(self):
        return f"redis+sentinel://{','.join(sentinel.address for sentinel in self.sentinels)}/{self.name}"

    @property
    def primary(self):
        sentinel = next(sentinel for sentinel in self.sentinels if sentinel.running)
        return self._server_on(sentinel.client.sentinel_get_master_addr_by_name(self.name, True)[1])

    def fail_over(self):
        """Promote the replica while the primary still runs."""
        old = self.primary
        self.primary_and_replicas()
        wait_until(lambda: self.sentinels[0].client.sentinel_failover(self.name), "a failover starts")
        wait_until(lambda: self.primary is not old, "the replica is promoted")

    def kill_primary(self):
        """Return the dead server once the replica has its place. Restarted, it becomes the replica."""
        old = self.primary
        self.primary_and_replicas()
        old.kill()
        wait_until(lambda: self.primary is not old, "the replica is promoted")
        return old

    def primary_and_replicas(self, slot=0):
        """Once the replicas have all that was written so far."""
        primary = self.primary
        replicas = [server for server in self.servers if server is not primary]
        for replica in replicas:
            catch_up(replica, primary)
        return primary, replicas

    def _start(self):
        primary = self._run(RedisServer(self.folder / "server-0", *self.config))
        follow = ("--replicaof", "127.0.0.1", str(primary.port))
        folders = [self.folder / f"server-{number + 1}" for number in range(self._replicas)]
        self.servers = [primary, *(self._run(RedisServer(each, *self.config, *follow)) for each in folders)]
        for replica in self.servers[1:]:
            catch_up(replica, primary)
        settings = [
            f"sentinel monitor {self.name} 127.0.0.1 {primary.port} {self._count // 2 + 1}",
            f"sentinel down-after-milliseconds {self.name} {self._down_after_ms}",
            f"sentinel failover-timeout {self.name} 3000",
        ]
        folders = [self.folder / f"sentinel-{number}" for number in range(self._count)]
        self.sentinels = [self._run(Sentinel(folder, *settings)) for folder in folders]
        wait_until(lambda: all(map(self._knows_all, self.sentinels)), "the Sentinels have met")

    def _knows_all(self, sentinel):
        state = sentinel.client.sentinel_master(self.name)
        return state["num-slaves"] == self._replicas and state["num-other-sentinels"] == self._count - 1


def catch_up(replica, primary):
    written = primary.client.info("replication")["master_repl_offset"]

    def is_level():
        state = replica.client.info("replication")
        follows = (state.get("master_port"), state.get("master_link_status")) == (primary.port, "up")
        return follows and state["master_repl_offset"] >= written

    wait_until(is_level, "the replica has caught up")


@contextmanager
def replicated_redis(folder):
    """A primary and its replica, which nothing promotes."""
    with RedisServer(folder / "primary", *QUICK_REPLICATION) as primary:
        follow = ("--replicaof", "127.0.0.1", str(primary.port))
        with RedisServer(folder / "replica", *follow) as replica:
            catch_up(replica, primary)
            wait_until(lambda: primary.client.publish("any", "") + primary.client.wait(1, 100), "it confirms")
            yield primary, replica


@contextmanager
def paused(server):
    server.pause()
    try:
        yield
    finally:
        server.resume()


class _ClusterNode(RedisServer):
    def choose_ports(self):
        super().choose_ports()
        self.bus_port = free_port()  # the usual one, 10000 above the server's, may be out of range
        self.tls_port = free_port() if "--tls-cluster" in self.config else 0

    def command(self):
        ports = ("--cluster-port", str(self.bus_port), "--tls-port", str(self.tls_port))
        return [*super().command(), "--cluster-enabled", "yes", *ports]

    def cluster(self, *command):
        return self.client.execute_command("CLUSTER", *command)

    @property
    def id(self):
        return self.cluster("MYID")


def _knows_as_replica(node, replica, primary):
    return any(line.startswith(replica.id) for line in node.cluster("REPLICAS", primary.id))


class RedisCluster(_Group):
    """Three primaries with equal ranges of slots, each with so many `replicas`."""

    def __init__(self, folder: Path, *config: str, replicas=0, node_timeout_ms=2000):
        timing = ("--cluster-node-timeout", str(node_timeout_ms), "--cluster-replica-validity-factor", "0")
        # A replica is listed only once something was replicated, and a ping will do.
        shards = ("--cluster-require-full-coverage", "no", "--repl-ping-replica-period", "1")
        super().__init__(folder, *timing, *shards, "--cluster-allow-replica-migration", "no", *config)
        self._replicas = replicas

    @property
    def url(self):
        return f"redis+cluster://{','.join(server.address for server in self.servers)}"

    @property
    def primaries(self):
        running = (server for server in self.servers if server.running)
        return [server for server in running if server.client.info("replication")["role"] == "master"]

    def primary_of(self, slot):
        """As all the running nodes see it."""

        def agreed():
            seen = {self._holders(slot, server)[0] for server in self.servers if server.running}
            return len(seen) == 1 and seen.pop()

        return wait_until(agreed, "the nodes agree on a slot's primary")

    def kill_primary(self, slot=0):
        """Return the dead server once its replica has its place. Restarted, it becomes the replica."""
        primary, (replica,) = self.primary_and_replicas(slot)
        primary.kill()
        wait_until(lambda: self.primary_of(slot) is replica, "the replica is promoted")
        return primary

    def fail_over(self, slot=0):
        """Have a primary and its replica change places."""
        _, (replica,) = self.primary_and_replicas(slot)
        replica.cluster("FAILOVER")
        wait_until(lambda: self.primary_of(slot) is replica, "the replica is promoted")

    def move_slot(self, slot, target=None):
        """Move a slot as `redis-cli --cluster reshard` does, by default to the next primary."""
        source, target = self.begin_move(slot, target)
        self.move_keys(slot, source, target)
        self.end_move(slot, source, target)

    def begin_move(self, slot, target=None):
        source, primaries = self.primary_of(slot), self.primaries
        target = target or primaries[(primaries.index(source) + 1) % len(primaries)]
        target.cluster("SETSLOT", slot, "IMPORTING", source.id)
        source.cluster("SETSLOT", slot, "MIGRATING", target.id)
        return source, target

    def move_keys(self, slot, source, target):
        while keys := source.cluster("GETKEYSINSLOT", slot, 10):
            source.client.migrate("127.0.0.1", target.port, keys, 0, 5000)

    def end_move(self, slot, source, target):
        others = [server for server in self.primaries if server not in (source, target)]
        for server in (target, source, *others):
            server.cluster("SETSLOT", slot, "NODE", target.id)

    def _holders(self, slot, asked):
        """The slot's primary, then its replicas."""
        ranges = asked.cluster("SLOTS")
        nodes = next(nodes for first, last, *nodes in ranges if first <= slot <= last)
        return [self._server_on(node[1]) for node in nodes]

    def primary_and_replicas(self, slot):
        """Once the replicas have all that was written so far."""
        primary = self.primary_of(slot)
        wait_until(lambda: len(self._holders(slot, primary)) > self._replicas, "the primary has its replicas")
        replicas = self._holders(slot, primary)[1:]
        for replica in replicas:
            catch_up(replica, primary)
            for voter in self.primaries:  # it votes only for one that it knows as a replica
                wait_until(partial(_knows_as_replica, voter, replica, primary), "the replica is known")
        return primary, replicas

    def _start(self):
        folders = [self.folder / f"node-{number}" for number in range(3 + 3 * self._replicas)]
        self.servers = [self._run(_ClusterNode(folder, *self.config)) for folder in folders]
        for number, server in enumerate(self.servers):
            server.cluster("SET-CONFIG-EPOCH", number + 1)
            if number < 3:
                server.cluster("ADDSLOTSRANGE", SLOTS * number // 3, SLOTS * (number + 1) // 3 - 1)
        for number, server in enumerate(self.servers):
            for other in self.servers[:number]:
                server.cluster("MEET", "127.0.0.1", other.tls_port or other.port, other.bus_port)
        for primary, replica in zip(self.servers[:3] * self._replicas, self.servers[3:], strict=True):
            wait_until(partial(replica.cluster, "REPLICATE", primary.id), "a replica follows")
        wait_until(lambda: all(map(self._is_ready, self.servers)), "the Cluster has formed")

    def _is_ready(self, server):
        nodes = server.cluster("NODES")
        return nodes.count("slave") == len(self.servers) - 3 and "cluster_state:ok" in server.cluster("INFO")
