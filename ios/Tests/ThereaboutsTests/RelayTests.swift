import ThereaboutsCore
import XCTest

@testable import ThereaboutsHost

@MainActor
final class RelayTests: XCTestCase, Sendable {
    func testOnScreenARequestIsAnsweredAsItComes() async throws {
        let world = World(for: self)
        let (ana, ben) = try await world.pairedPhones()
        try await ben.share(with: ana, .area)
        for phone in [ana, ben] {
            phone.host.isInForeground = true
            try await phone.suspension()
        }
        try await ana.ask(ben)

        try await eventually { try await ana.contact(ben).answer != nil }
        expect(try await ana.contact(ben).answer?.location.precision, is: .area)
    }

    func testAStreamThatBreaksIsOpenedAgain() async throws {
        let world = World(for: self)
        let (ana, ben) = try await world.pairedPhones()
        ben.host.isInForeground = true
        try await ana.ask(ben)
        try await eventually { try await ben.requests().count == 1 }

        try await world.relay.stop()
        try await eventually { world.clock.hasAlarm(in: 2) }
        try await world.relay.start()
        try await ana.ask(ben)
        try await world.clock.runOut(2)
        try await eventually { try await ben.requests().count == 2 }
    }

    func testARequestIsAnsweredOnceHoweverOftenItIsRead() async throws {
        let world = World(for: self)
        let (ana, ben) = try await world.pairedPhones()
        try await ben.share(with: ana)
        try await ana.ask(ben)
        try await ben.wake()
        try await ben.wake()
        try await ben.launch()

        expect(try await ben.requests().map(\.delivery), is: [.sent])
    }

    func testAContactWhoIsKeptUpdatedHearsOfAnArrivalUnasked() async throws {
        let world = World(for: self)
        let (ana, ben) = try await world.pairedPhones()
        try await ben.share(with: ana)
        try await ben.call { try $0.contacts().keepUpdated(contact: "Ana", on: true, now: $1) }
        try await world.walk(ben, to: .office, minutes: 20)
        try await world.pass(10 * minute)

        expect(try await ana.answer(from: ben)?.point, is: .office)
    }

    func testTheAppStaysAwakeToRetryAnAnswer() async throws {
        let world = World(for: self)
        let (ana, ben) = try await world.pairedPhones()
        try await world.relay.stop()
        try await ben.host.agent.call { try $0.mail().sendNow(contact: "Ana", precision: .exact, now: $1) }
        try await eventually { world.clock.hasAlarm(in: 2) }
        XCTAssertFalse(ben.background.canSuspend)

        try await world.relay.start()
        try await world.clock.runOut(2)
        try await ben.suspension()
        expect(try await ana.answer(from: ben)?.point, is: .home)
    }

    func testAfterThreeRetriesAMessageWaitsForTheNetwork() async throws {
        let world = World(for: self)
        let (ana, ben) = try await world.pairedPhones()
        try await world.relay.stop()
        try await ana.host.agent.call { try $0.mail().ask(contact: "Ben", now: $1) }
        for wait in [2.0, 4, 8] {
            try await world.clock.runOut(wait)
        }
        try await ana.suspension()

        try await world.relay.start()
        ana.host.networkChanged()
        try await ana.suspension()
        try await ben.wake()
        expect(try await ben.requests().map(\.contact), is: ["Ana"])
    }

    func testARelayThatSaysNothingDoesNotKeepTheAppAwake() async throws {
        let (world, mute) = (World(for: self), try LoopbackSocket())
        let ben = try await world.phoneAtRest()
        try await ben.call { try $0.mail().setRelay(relay: Relay(url: "http://127.0.0.1:\(mute.port)"), now: $1) }
        try await ben.host.agent.call { try $0.contacts().invite(name: "Ana", now: $1) }
        try await world.clock.runOut(Inbox.longestPoll)
        try await ben.suspension()

        expect(try await ben.status().relayHealth, is: .unreachable)
        withExtendedLifetime(mute) {}
    }
}
