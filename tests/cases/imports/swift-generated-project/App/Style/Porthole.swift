import SwiftUI

extension View {
    func portholeFrame() -> some View { self }
}
