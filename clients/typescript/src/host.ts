import { PlayerClient } from "./client.js";
import { FeedService } from "./gen/cardhall/v1/feed_service_pb.js";
import { HostService } from "./gen/cardhall/v1/host_service_pb.js";
import { clientOf, type ServiceClient } from "./services.js";

/** One player's, or the host's, connection to any of a list of nodes. */
export class Cardhall extends PlayerClient {
  readonly feed: ServiceClient<typeof FeedService> = clientOf(FeedService, this.connection);
  readonly host: ServiceClient<typeof HostService> = clientOf(HostService, this.connection);
}
