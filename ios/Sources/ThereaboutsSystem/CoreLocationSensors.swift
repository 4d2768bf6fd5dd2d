#if canImport(UIKit)
import CoreLocation
import NetworkExtension
import ThereaboutsCore
import ThereaboutsHost
import UIKit

/// `Sensors` over Core Location. Its delegate is called on the thread that made the manager, which is the main one.
@MainActor
final class CoreLocationSensors: NSObject, Sensors {
    private static let fenceName = "org.thereabouts.fence"
    private static let circlePrefix = "org.thereabouts.circle."

    /// Whether the Wi-Fi network is another phone's hotspot, which says nothing of place.
    var isOnHotspot = false

    private let manager = CLLocationManager()
    private var report: (@MainActor (SensorEvent) -> Void)?
    private var track: (@MainActor (LocationReading) -> Void)?
    private var plan: SensorPlan?
    private var trip: LiveUpdates?
    private var keepingAwake: LiveUpdates?
    private var endSession: (() -> Void)?

    var authorization: Authorization { Authorization(manager) }

    var power: PowerState {
        let device = UIDevice.current
        return PowerState(
            charge: device.batteryLevel,
            isPluggedIn: device.batteryState == .charging || device.batteryState == .full,
            isLowPowerMode: ProcessInfo.processInfo.isLowPowerModeEnabled
        )
    }

    var watchedFence: Circle? {
        regions(named: Self.fenceName).first.map { Circle(point: Point($0.center), radius: $0.radius) }
    }

    var watchedCircles: [Circle] {
        regions(named: Self.circlePrefix).map { Circle(point: Point($0.center), radius: $0.radius) }
    }

    /// It shows no prompt, since the host holds a session only under Always.
    func holdSession(_ isOn: Bool) {
        guard #available(iOS 18, *), isOn != (endSession != nil) else { return }
        endSession?()
        endSession = nil
        guard isOn else { return }
        let session = CLServiceSession(authorization: .always)
        endSession = { session.invalidate() }
    }

    func start(
        reporting report: @escaping @MainActor (SensorEvent) -> Void,
        tracking track: @escaping @MainActor (LocationReading) -> Void
    ) {
        self.report = report
        self.track = track
        manager.delegate = self
        UIDevice.current.isBatteryMonitoringEnabled = true
    }

    func follow(_ new: SensorPlan) {
        if new.monitors != plan?.monitors { new.monitors ? startMonitoring() : stopMonitoring() }
        // New updates start before old ones stop, since the app may be suspended as soon as none run.
        if new.staysAwake, keepingAwake == nil { keepingAwake = LiveUpdates(.keepingAwake) { _ in } }
        if new.followsTrip != plan?.followsTrip || new.isContinuous != plan?.isContinuous {
            let old = trip
            let grade: LiveUpdates.Grade = new.isContinuous ? .gps : .coarse
            trip = new.followsTrip ? LiveUpdates(grade) { [weak self] in self?.track?($0) } : nil
            old?.stop()
        }
        if !new.staysAwake {
            keepingAwake?.stop()
            keepingAwake = nil
        }
        // Setting a region again would make the system forget a crossing that it has yet to report.
        if new.circles != watchedCircles { setCircles(new.circles) }
        if new.fence != watchedFence { setFence(new.fence) }
        plan = new
    }

    func readings(gps: Bool) -> AsyncStream<LocationReading> {
        let (readings, continuation) = AsyncStream<LocationReading>.makeStream()
        let updates = LiveUpdates(gps ? .gps : .coarse) { continuation.yield($0) }
        continuation.onTermination = { _ in Task { @MainActor in updates.stop() } }
        return readings
    }

    func connectedNetwork() async -> AccessPoint? {
        let hotspot = isOnHotspot
        return await withCheckedContinuation { continuation in
            NEHotspotNetwork.fetchCurrent { network in
                continuation.resume(
                    returning: network.map {
                        AccessPoint(bssid: $0.bssid, ssid: $0.ssid, connected: true, hotspot: hotspot)
                    }
                )
            }
        }
    }

    private func startMonitoring() {
        manager.startMonitoringVisits()
        manager.startMonitoringSignificantLocationChanges()
    }

    private func stopMonitoring() {
        manager.stopMonitoringVisits()
        manager.stopMonitoringSignificantLocationChanges()
    }

    /// The regions whose names begin with `prefix`, in the order in which they were numbered.
    private func regions(named prefix: String) -> [CLCircularRegion] {
        let number = { (region: CLRegion) in Int(region.identifier.dropFirst(prefix.count)) ?? 0 }
        let named = manager.monitoredRegions.filter { $0.identifier.hasPrefix(prefix) }
        return named.compactMap { $0 as? CLCircularRegion }.sorted { number($0) < number($1) }
    }

    private func setCircles(_ circles: [Circle]) {
        let names = circles.indices.map { Self.circlePrefix + String($0) }
        for region in regions(named: Self.circlePrefix) where !names.contains(region.identifier) {
            manager.stopMonitoring(for: region)
        }
        for (name, circle) in zip(names, circles) {
            let centre = CLLocationCoordinate2D(latitude: circle.point.lat, longitude: circle.point.lon)
            let radius = min(circle.radius, manager.maximumRegionMonitoringDistance)
            manager.startMonitoring(for: CLCircularRegion(center: centre, radius: radius, identifier: name))
        }
    }

    private func setFence(_ fence: Circle?) {
        guard let fence else {
            for region in regions(named: Self.fenceName) {
                manager.stopMonitoring(for: region)
            }
            return
        }
        let centre = CLLocationCoordinate2D(latitude: fence.point.lat, longitude: fence.point.lon)
        let region = CLCircularRegion(center: centre, radius: fence.radius, identifier: Self.fenceName)
        region.notifyOnEntry = false
        // It replaces the region of the same name.
        manager.startMonitoring(for: region)
    }
}

extension CoreLocationSensors: @preconcurrency CLLocationManagerDelegate {
    func locationManagerDidChangeAuthorization(_ manager: CLLocationManager) {
        report?(.authorizationChanged)
    }

    func locationManager(_ manager: CLLocationManager, didUpdateLocations locations: [CLLocation]) {
        report?(.moved(locations.map(LocationReading.init)))
    }

    func locationManager(_ manager: CLLocationManager, didVisit visit: CLVisit) {
        let (point, accuracy) = (Point(visit.coordinate), visit.horizontalAccuracy)
        let reading = VisitReading(
            arrival: visit.arrivalDate, departure: visit.departureDate, point: point, accuracy: accuracy)
        report?(.visited(reading))
    }

    func locationManager(_ manager: CLLocationManager, didExitRegion region: CLRegion) {
        if region.identifier == Self.fenceName { report?(.leftFence) }
        if region.identifier.hasPrefix(Self.circlePrefix) { report?(.crossedCircle) }
    }

    func locationManager(_ manager: CLLocationManager, didEnterRegion region: CLRegion) {
        if region.identifier.hasPrefix(Self.circlePrefix) { report?(.crossedCircle) }
    }
}

extension Authorization {
    init(_ manager: CLLocationManager) {
        let level: Level =
            switch manager.authorizationStatus {
            case .notDetermined: .notAsked
            case .authorizedWhenInUse: .whileInUse
            case .authorizedAlways: .always
            default: .denied
            }
        self.init(level: level, isPrecise: manager.accuracyAuthorization == .fullAccuracy)
    }
}
#endif
