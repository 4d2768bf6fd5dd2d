import ThereaboutsCore
import XCTest

@testable import ThereaboutsHost

@MainActor
final class SamplingTests: XCTestCase, Sendable {
    func testAPhoneAtRestRunsNoLiveUpdatesAndWaitsBehindAFence() async throws {
        let world = World(for: self)
        let ben = try await world.phoneAtRest()
        let looks = ben.sensors.looks
        try await world.pass(8 * hour)

        XCTAssertTrue(ben.sensors.plan.monitors)
        XCTAssertFalse(ben.sensors.plan.followsTrip)
        XCTAssertEqual(ben.sensors.plan.fence, Circle(point: .home, radius: 150))
        XCTAssertEqual(ben.sensors.looks, looks)
        XCTAssertEqual(ben.sensors.openStreams.value, 0)
    }

    func testALowBatteryHalvesTheFixesAndLeavesTheSatellitesOff() async throws {
        let world = World(for: self)
        let (ana, ben) = (world.newPhone("Ana"), world.newPhone("Ben"))
        ben.sensors.power = PowerState(charge: 0.1, isPluggedIn: false, isLowPowerMode: false)
        try await ana.launch()
        try await ben.launch()
        try await world.pass(3 * minute)

        XCTAssertEqual(ana.sensors.looks, [true, true, true])
        XCTAssertEqual(ben.sensors.looks, [false, false])
    }

    func testTheBatteryIsLowOnlyWhenItIsKnownToBe() async {
        XCTAssertEqual(PowerState(charge: -1, isPluggedIn: false, isLowPowerMode: false).battery, .fine)
        XCTAssertEqual(PowerState(charge: 0.1, isPluggedIn: true, isLowPowerMode: false).battery, .fine)
        XCTAssertEqual(PowerState(charge: 0.9, isPluggedIn: true, isLowPowerMode: true).battery, .low)
    }

    func testTheSystemsCachedReadingIsNotTakenForAFreshFix() async throws {
        let world = World(for: self)
        let sensors = SimulatedSensors(clock: world.clock)
        sensors.cached = LocationReading(time: world.time - 5 * minute, point: .clinic, accuracy: 5)

        expect(await FreshFix.take(gps: true, from: sensors, clock: world.clock)?.point, is: .home)
    }

    func testTheBestReadingWillDoWhenNoGoodOneComes() async throws {
        let world = World(for: self)
        let sensors = SimulatedSensors(clock: world.clock)
        sensors.cached = LocationReading(time: world.time - 1, point: .home, accuracy: 90)
        sensors.accuracy = 1400

        async let fix = FreshFix.take(gps: true, from: sensors, clock: world.clock)
        try await world.clock.runOut(FreshFix.patience)
        expect(await fix?.accuracy, is: 90)
        XCTAssertEqual(sensors.openStreams.value, 0)
    }

    func testWithoutASignalLiveUpdatesStopUntilThePhoneMoves() async throws {
        let world = World(for: self)
        let ben = world.newPhone()
        ben.sensors.accuracy = nil
        ben.host.start()
        for miss in 1...missesBeforeRest {
            if miss > 1 { try await world.clock.runOut(90) }
            try await world.clock.runOut(FreshFix.patience)
            try await ben.suspension()
            XCTAssertEqual(ben.sensors.plan.followsTrip, miss < missesBeforeRest)
        }

        ben.sensors.accuracy = 10
        ben.sensors.move(to: .office)
        try await ben.suspension()
        XCTAssertTrue(ben.sensors.plan.followsTrip)
    }

    func testTheConnectedNetworkIsLearnedWithTheStint() async throws {
        let world = World(for: self)
        let ben = try await world.phoneAtRest()
        // iPhones drop an octet's leading zero.
        ben.sensors.network = AccessPoint(bssid: "b0:f2:8:45:94:3", ssid: "Kitchen", connected: true, hotspot: false)
        try await ben.wake()

        expect(try await ben.call { agent, _ in try agent.history().networkAt(point: .home) }, is: "Kitchen")
    }

    func testASampleThatTheCoreRefusesHoldsUpNoOtherAndIsNotLogged() async throws {
        let world = World(for: self)
        let ben = try await world.phoneAtRest()
        ben.sensors.network = AccessPoint(bssid: "Kitchen", ssid: "Kitchen", connected: true, hotspot: false)
        try await ben.wake()
        ben.sensors.network = nil
        try await world.pass(minute)
        try await ben.wake()

        expect(try await ben.status().lastSeen, is: world.time)
        XCTAssertEqual(ben.log.value, ["Could not record a sample: Invalid"])
    }
}
