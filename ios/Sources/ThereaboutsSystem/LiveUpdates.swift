#if canImport(UIKit)
import CoreLocation
import ThereaboutsCore
import ThereaboutsHost

/// Standard location updates, which run from `init` until `stop`. `CLLocationUpdate` is not used, since it cannot leave
/// the GPS off.
@MainActor
final class LiveUpdates: NSObject, @preconcurrency CLLocationManagerDelegate {
    enum Grade {
        case gps
        case coarse
        /// By cell towers alone. Its readings are of no use.
        case keepingAwake
    }

    private let manager = CLLocationManager()
    private let deliver: (LocationReading) -> Void

    init(_ grade: Grade, deliver: @escaping (LocationReading) -> Void) {
        self.deliver = deliver
        super.init()
        manager.delegate = self
        manager.desiredAccuracy =
            switch grade {
            case .gps: kCLLocationAccuracyNearestTenMeters
            case .coarse: kCLLocationAccuracyHundredMeters
            case .keepingAwake: kCLLocationAccuracyThreeKilometers
            }
        // From iOS 16.4, updates that are rougher than 100 m keep the app running only with the indicator on show.
        manager.showsBackgroundLocationIndicator = grade == .keepingAwake
        manager.allowsBackgroundLocationUpdates = manager.authorizationStatus == .authorizedAlways
        manager.pausesLocationUpdatesAutomatically = false
        manager.startUpdatingLocation()
    }

    func stop() {
        manager.stopUpdatingLocation()
    }

    func locationManager(_ manager: CLLocationManager, didUpdateLocations locations: [CLLocation]) {
        for location in locations {
            deliver(LocationReading(location))
        }
    }
}

extension LocationReading {
    init(_ location: CLLocation) {
        self.init(time: location.timestamp, point: Point(location.coordinate), accuracy: location.horizontalAccuracy)
    }
}

extension Point {
    init(_ coordinate: CLLocationCoordinate2D) {
        self.init(lat: coordinate.latitude, lon: coordinate.longitude)
    }
}
#endif
